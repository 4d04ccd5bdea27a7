library: the process library
language: javascript
checked: shelljs 0.10.0
advice:
  command_injection: Pass the program and a list of arguments, as `execa(file, args)` does, with no `shell` option.
types:
  shelljs:
    methods:
      # A result can be piped into a further command.
      exec: { returns: shelljs, sink: { kind: command_injection, at: arg0 } }
      cat, rm, cp, mv, mkdir, ls, touch, head, tail, sort, uniq, to, toEnd:
        { returns: shelljs, sink: { kind: path_traversal, at: args } }
      echo, grep, sed: { returns: shelljs, flows: [] }
  execa:
    call: &execa
      - sink: { kind: command_injection, at: arg0, depth: own }
      - { when: { at: last.shell, is: true }, sink: { kind: command_injection, at: "arg1[]", depth: own } }
    methods:
      execa, execaSync, sync: *execa
      command, commandSync, execaCommand, execaCommandSync, shell, shellSync:
        sink: { kind: command_injection, at: arg0 }
      $: { flows: [] }
  child-process-promise, mz/child_process:
    extends: child_process
  node-cmd:
    methods:
      run, runSync, get: { sink: { kind: command_injection, at: arg0 } }
  ssh2.Client, node-ssh.NodeSSH:
    methods:
      exec, execCommand: { sink: { kind: command_injection, at: arg0 } }
      on, connect: { returns: this, flows: [] }
  node-pty:
    methods:
      spawn: { sink: { kind: command_injection, at: arg0 } }
  shell-quote, shlex, shescape, shescape.Shescape:
    methods:
      quote, quoteAll, join: { encodes: command_injection, tags: shell_quoted }
  shell-escape:
    call: { encodes: command_injection, tags: shell_quoted }
  simple-git:
    call: &git { returns: simple-git.Git, flows: [] }
    methods:
      simpleGit: *git
  simple-git.Git:
    methods:
      # Its first argument chooses Git's command and options.
      raw:
        sink:
          {
            kind: command_injection,
            at: "arg0|arg0[0]",
            depth: own,
            text: '^\x00*$',
            severity: High,
            confidence: Medium,
          }
      clone, mirror: { sink: { kind: ssrf, at: arg0, depth: own, confidence: Medium } }
