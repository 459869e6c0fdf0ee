// tagwire.exe, which runs the command line on the package's Node with its arguments as they came.
// A batch file cannot: cmd.exe would act on the & and % in an address or a query, and ask a question after Ctrl-C.
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST 32768

static wchar_t folder[LONGEST], node[2 * LONGEST], line[4 * LONGEST];

// Node gets Ctrl-C too, and ends when it has cancelled its work.
static BOOL WINAPI waitForNode(DWORD event) { return TRUE; }

static const wchar_t *afterProgram(const wchar_t *rest) {
  for (BOOL quoted = FALSE; *rest && (quoted || (*rest != L' ' && *rest != L'\t')); rest++)
    if (*rest == L'"') quoted = !quoted;
  return rest;
}

int wmain(void) {
  GetModuleFileNameW(NULL, folder, LONGEST);
  *wcsrchr(folder, L'\\') = 0;
  swprintf(node, ARRAYSIZE(node), L"%ls\\resources\\runtime\\node.exe", folder);
  swprintf(line, ARRAYSIZE(line), L"\"%ls\" \"%ls\\resources\\runtime\\out\\main\\cli.js\"%ls", node, folder,
           afterProgram(GetCommandLineW()));

  STARTUPINFOW startup;
  PROCESS_INFORMATION child;
  GetStartupInfoW(&startup);
  SetConsoleCtrlHandler(waitForNode, TRUE);
  if (!CreateProcessW(node, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &child)) {
    fprintf(stderr, "tagwire: resources\\runtime\\node.exe did not start (error %lu). Keep tagwire.exe in the app's folder.\n",
            GetLastError());
    return 1;
  }

  // Whoever ends this process, as the Task Scheduler does after its time limit, ends Node too.
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, child.hProcess);
  ResumeThread(child.hThread);

  DWORD code = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &code);
  return code;
}
