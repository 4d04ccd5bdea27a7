library: subprocess
language: python
advice:
  command_injection: Call `subprocess.run` with a list of arguments and without `shell=True`, or quote each value with `shlex.quote`.
types:
  os, commands, platform, pexpect, pty:
    methods:
      system, popen, popen2, popen3, popen4, startfile, getoutput, getstatusoutput, spawn, run:
        &shell { sink: { kind: command_injection, at: arg0|command=|cmd=, depth: own } }
      execl, execle, execlp, execv, execve, execvp, execvpe, posix_spawn, posix_spawnp: *shell
      spawnl, spawnlp, spawnv, spawnvp, spawnve: { sink: { kind: command_injection, at: arg1, depth: own } }
  subprocess:
    methods:
      getoutput, getstatusoutput: *shell
      run, call, check_call, check_output, Popen:
        - sink: { kind: command_injection, at: arg0|args= }
          when: { at: shell=, matches: '^(true|1|\x00)$' }
        # Without a shell, only the choice of program is dangerous.
        - sink:
            { kind: command_injection, at: "arg0|arg0[0]|args=|args=[0]|executable=", depth: own, confidence: Medium }
          unless: [{ at: shell=, matches: '^(true|1|\x00)$' }, { at: "arg0[0]|args=[0]", constant: true }]
        - sink: { kind: command_injection, at: "arg0[2]|args=[2]" }
          when:
            - {
                at: "arg0[0]|args=[0]",
                matches: &interpreter '(^|/)((ba|z|da|k)?sh|cmd(\.exe)?|powershell(\.exe)?|pwsh|python[\d.]*|perl|ruby|node)$',
              }
            - { at: "arg0[1]|args=[1]", matches: &runs_text "^(-l?c|/c|-e|-command)$" }
        # The same list, built step by step.
        - sink: { kind: command_injection, at: "arg0[]", confidence: Medium }
          when: [{ at: "arg0[]", matches: *interpreter }, { at: "arg0[]", matches: *runs_text }]
          unless: { at: "arg0[2]" }
        # These programs have options that run others, so an argument must not start with input.
        - sink:
            kind: command_injection
            at: "arg0[1]|arg0[2]|arg0[3]|arg0[4]|arg0[5]"
            text: '^\x00*$'
            option: true
            severity: High
            confidence: Medium
          when: { at: "arg0[0]", matches: "(^|/)(git|hg|tar|zip|find|rsync|scp|ssh|curl|wget)$" }
          unless: [{ at: "arg0[]", is: ["--", --end-of-options] }, { at: shell=, is: true }]
      list2cmdline: { flows: arg0 ~> return }
  asyncio, asyncio.subprocess:
    methods:
      create_subprocess_shell: *shell
      create_subprocess_exec: { sink: { kind: command_injection, at: arg0, depth: own, confidence: Medium } }
  shlex, pipes:
    methods:
      quote, join: { flows: arg0 ~> return, encodes: command_injection, tags: shell_quoted }
      split: { flows: arg0 ~> return }
  paramiko.SSHClient, paramiko.client.SSHClient:
    methods:
      exec_command: *shell
  fabric.Connection, invoke, invoke.Context:
    methods:
      run, sudo, local: *shell
  # GitPython refuses the options that run programs, but still connects to any address.
  git.Repo:
    methods:
      clone_from: { sink: { kind: ssrf, at: arg0|url=, depth: own, confidence: Medium } }
