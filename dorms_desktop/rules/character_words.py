"""How a character is described and placed in a list of them all."""

from dorms_desktop.rules.character import Character, Whereabouts


def calling(character: Character) -> str:
    return f"{character.class_name[:60] or 'Level'} {character.level}"


def absence(character: Character) -> str:
    """The word that marks a character who is not with the party."""
    if character.dead:
        return "dead"
    return "" if character.whereabouts is Whereabouts.WITH_PARTY else character.whereabouts.value


def listing_order(character: Character) -> tuple[bool, str, str]:
    """The party by name, then those who have left it."""
    return not character.in_party, character.name.casefold(), character.id
