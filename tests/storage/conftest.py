import pytest


@pytest.fixture
def closed(sample):
    """The path of a sample that nothing has open."""
    sample.close()
    return sample.file.path
