"""The name and version that Windows shows for a program. Runs inside PyInstaller, on Windows."""

from PyInstaller.utils.win32 import versioninfo as resource

from project import APP_NAME, VERSION, VERSION_NUMBERS

_US_ENGLISH, _UNICODE = 0x0409, 0x04B0


def version_info(program: str) -> object:
    texts = {
        "ProductName": APP_NAME,
        "FileDescription": APP_NAME,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
    }
    strings = [resource.StringStruct(key, text) for key, text in texts.items()]
    table = resource.StringTable(f"{_US_ENGLISH:04X}{_UNICODE:04X}", strings)
    language = resource.VarStruct("Translation", [_US_ENGLISH, _UNICODE])
    return resource.VSVersionInfo(
        ffi=resource.FixedFileInfo(filevers=VERSION_NUMBERS, prodvers=VERSION_NUMBERS),
        kids=[resource.StringFileInfo([table]), resource.VarFileInfo([language])],
    )
