"""What the .app tells macOS about itself."""

from project import APP_NAME, VERSION, WINDOW_PROGRAM

IDENTIFIER = "org.dorms-desktop.app"
_CAMPAIGN_TYPE = "org.dorms-desktop.campaign"

INFO_PLIST = {
    # PyInstaller would take these two from whichever program it happens to meet.
    "CFBundleExecutable": WINDOW_PROGRAM,
    "LSBackgroundOnly": False,
    "CFBundleVersion": VERSION,
    "NSHighResolutionCapable": True,
    "LSMinimumSystemVersion": "12.0",
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": f"{APP_NAME} campaign",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_CAMPAIGN_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _CAMPAIGN_TYPE,
            "UTTypeDescription": f"{APP_NAME} campaign",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["dorms"]},
        }
    ],
}
