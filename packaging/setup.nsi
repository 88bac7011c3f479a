; The Windows Setup program. installers/windows.py writes the FACTS that it includes.
;   /S         silent
;   /AllUsers  for every account on the computer; needs an administrator
;   /D=FOLDER  where to install; last, and without quotes
; Exit status: 0 done, 2 refused or failed, 3 the app is open.

Unicode true
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode ; so that 64-bit Wine can run it; NSIS for Windows has only the 32-bit stub
!endif
!pragma warning disable 9100 ; there is no copyright line to show
!include "${FACTS}"
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
  SetCompressorDictSize 32 ; spans the two programs, which are nearly the same
!endif

!include MUI2.nsh
!include FileFunc.nsh
!include WinVer.nsh
!include x64.nsh

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define PROMPT "$SMPROGRAMS\${NAME} command line.lnk"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${COMMAND}"

Name "${NAME}"
OutFile "${TARGET}"
VIProductVersion ${VERSION_NUMBERS}
BrandingText "${NAME} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEPAGE_TITLE "Install ${NAME}"
!define MUI_WELCOMEPAGE_TEXT "This puts ${NAME} ${VERSION} in your Start menu. It needs no internet \
  connection.$\n$\nIf you have another version, this one replaces it. Your games and files are kept."
!define MUI_FINISHPAGE_TITLE "${NAME} is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "&Open it now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your games and files are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var Scope ; "/AllUsers", or nothing
Var Previous ; the folder of the version that is there already

!macro Refuse Text
  MessageBox MB_OK|MB_ICONSTOP "${Text}" /SD IDOK
  SetErrorLevel 2
  Quit
!macroend

!macro ReadScope
  SetRegView 64
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/AllUsers" $1
  ${IfNot} ${Errors}
    StrCpy $Scope "/AllUsers"
    SetShellVarContext all
    UserInfo::GetAccountType
    Pop $0
    ${If} $0 != "Admin"
      !insertmacro Refuse "Only an administrator can change ${NAME} for all users."
    ${EndIf}
  ${EndIf}
!macroend

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed Program
  ${DoWhile} ${FileExists} "${Program}"
    ClearErrors
    FileOpen $0 "${Program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "${NAME} is open. Close it, then click Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 3
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilAllClosed Folder
  !insertmacro WaitUntilClosed "${Folder}\${NAME}.exe"
  !insertmacro WaitUntilClosed "${Folder}\${COMMAND}.exe"
!macroend

!macro Associate Suffix Description
  WriteRegStr SHCTX "Software\Classes\${Suffix}" "" "${COMMAND}${Suffix}"
  WriteRegStr SHCTX "Software\Classes\${COMMAND}${Suffix}" "" "${Description}"
  WriteRegStr SHCTX "Software\Classes\${COMMAND}${Suffix}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr SHCTX "Software\Classes\${COMMAND}${Suffix}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate Suffix Description
  DeleteRegKey SHCTX "Software\Classes\${COMMAND}${Suffix}"
  ReadRegStr $0 SHCTX "Software\Classes\${Suffix}" ""
  ${If} $0 == "${COMMAND}${Suffix}" ; unless another program has taken it over
    DeleteRegValue SHCTX "Software\Classes\${Suffix}" ""
    DeleteRegKey /ifempty SHCTX "Software\Classes\${Suffix}"
  ${EndIf}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIf} ${IsNativeIA32}
    !insertmacro Refuse "${NAME} needs 64-bit Windows 10 or later."
  ${EndIf}
  !insertmacro ReadScope
  ReadRegStr $Previous SHCTX "${APP_KEY}" InstallLocation
  ${If} $INSTDIR != "" ; given by /D
  ${ElseIf} $Previous != ""
    StrCpy $INSTDIR $Previous
  ${ElseIf} $Scope != ""
    StrCpy $INSTDIR "$PROGRAMFILES64\${NAME}"
  ${Else}
    StrCpy $INSTDIR "$LOCALAPPDATA\Programs\${NAME}"
  ${EndIf}
FunctionEnd

Section
  ; The old version's uninstaller knows its files, some of which this version may not have.
  ${If} $Previous != ""
  ${AndIf} ${FileExists} "$Previous\Uninstall.exe"
    !insertmacro WaitUntilAllClosed $Previous
    ExecWait '"$Previous\Uninstall.exe" /S $Scope _?=$Previous'
    Delete "$Previous\Uninstall.exe"
    RMDir $Previous
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${BUNDLE}"
  WriteUninstaller "${UNINSTALLER}"

  !insertmacro EachFileType Associate
  ${RefreshShellIcons}
  WriteRegStr SHCTX "${APP_KEY}" DisplayName "${NAME}"
  WriteRegStr SHCTX "${APP_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${APP_KEY}" DisplayIcon "${PROGRAM},0"
  WriteRegStr SHCTX "${APP_KEY}" InstallLocation $INSTDIR
  WriteRegStr SHCTX "${APP_KEY}" UninstallString '"${UNINSTALLER}" $Scope'
  WriteRegStr SHCTX "${APP_KEY}" QuietUninstallString '"${UNINSTALLER}" /S $Scope'
  WriteRegDWORD SHCTX "${APP_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD SHCTX "${APP_KEY}" NoModify 1
  WriteRegDWORD SHCTX "${APP_KEY}" NoRepair 1

  ; A prompt that knows the command, so that the user's own PATH stays as it is.
  CreateShortcut /NoWorkingDir "${PROMPT}" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%" & cd /d "%USERPROFILE%" & ${COMMAND} run --help'
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
SectionEnd

Function un.onInit
  !insertmacro ReadScope
  ReadRegStr $0 HKLM "${APP_KEY}" InstallLocation
  ${If} $0 == $INSTDIR
  ${AndIf} $Scope == ""
    !insertmacro Refuse "${NAME} was installed for all users. Remove it in Settings, under Apps."
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilAllClosed $INSTDIR
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "${PROMPT}"
  !insertmacro EachFileType Dissociate
  ${RefreshShellIcons}
  DeleteRegKey SHCTX "${APP_KEY}"
  !insertmacro RemoveInstalledFiles
  Delete "${UNINSTALLER}"
  RMDir $INSTDIR
SectionEnd
