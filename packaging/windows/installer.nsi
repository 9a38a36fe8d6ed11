; A per-user installer. build.py defines the names in capitals that are not defined here.
Target ${TARGET}
!if ${COMPRESS} == off
    SetCompress off
!else
    SetCompressor /SOLID lzma
!endif
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "dorms-desktop.exe"
!define FILE_TYPE "DormsDesktop.Campaign"
!define CLASSES "Software\Classes"
!define APP_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\DormsDesktop"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APP_ENTRY}" InstallLocation

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The ${NAME} authors"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "${NAME} is installed for you alone, and needs no \
    administrator rights. It replaces any other version. Your campaigns stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your campaigns and their backups stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. Going on would leave half of it behind.
!macro WaitUntilClosed PATH
    ${DoWhile} ${FileExists} "${PATH}"
        ClearErrors
        FileOpen $1 "${PATH}" a
        ${IfNot} ${Errors}
            FileClose $1
            ${ExitDo}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Removes only what an installer put there: a GM may keep campaigns in the same folder.
!macro RemoveProgram FOLDER
    ${If} ${FileExists} "${FOLDER}\_internal\dorms_desktop\*.*"
        !insertmacro WaitUntilClosed "${FOLDER}\${PROGRAM}"
        !insertmacro WaitUntilClosed "${FOLDER}\dorms.exe"
        RMDir /r "${FOLDER}\_internal"
        RMDir /r "${FOLDER}\licences"
        Delete "${FOLDER}\${PROGRAM}"
        Delete "${FOLDER}\dorms.exe"
        Delete "${FOLDER}\uninstall.exe"
        RMDir "${FOLDER}"
    ${EndIf}
!macroend

!macro RefreshFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    ReadRegStr $0 HKCU "${APP_ENTRY}" InstallLocation
    ${If} $0 != ""
        !insertmacro RemoveProgram $0
    ${EndIf}
    !insertmacro RemoveProgram $INSTDIR

    SetOutPath $INSTDIR
    File /r "${FILES}"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\.dorms" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "${NAME} campaign"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
    !insertmacro RefreshFileTypes

    WriteRegStr HKCU "${APP_ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APP_ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APP_ENTRY}" DisplayIcon "$INSTDIR\${PROGRAM},0"
    WriteRegStr HKCU "${APP_ENTRY}" Publisher "${NAME}"
    WriteRegStr HKCU "${APP_ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APP_ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APP_ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APP_ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APP_ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${APP_ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegKey HKCU "${APP_ENTRY}"
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    ReadRegStr $0 HKCU "${CLASSES}\.dorms" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.dorms"
    ${EndIf}
    !insertmacro RefreshFileTypes
SectionEnd
