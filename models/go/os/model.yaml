library: os
language: go
advice:
  path_traversal: Open files through `os.OpenRoot`, or accept a name only when `filepath.IsLocal` does.
  command_injection: Give `exec.Command` a fixed program that is not a shell, and each input as its own argument.
  unrestricted_upload: Name the file on the server, with an extension from a fixed list.
types:
  os, io/ioutil:
    methods:
      Open, ReadFile, ReadDir, Remove, RemoveAll, Mkdir, MkdirAll, Chmod, Chown, Truncate, Chdir, Readlink, DirFS, OpenRoot:
        sink: { kind: path_traversal, at: arg0 }
      WriteFile: { flows: arg1 ~> file:arg0 }
      ReadFile: { flows: file:arg0 -> return }
      Create, OpenFile, WriteFile:
        sink: [{ kind: path_traversal, at: arg0 }, { kind: unrestricted_upload, at: arg0, confidence: Medium }]
      Rename, Link, Symlink: { sink: { kind: path_traversal, at: arg0|arg1 } }
      Stat, Lstat: { sink: { kind: path_traversal, at: arg0, severity: Low, confidence: Low } }
      CreateTemp, MkdirTemp, TempFile, TempDir, Getenv, LookupEnv, IsNotExist, OpenInRoot: { flows: [] }
      StartProcess: { sink: { kind: command_injection, at: arg0 } }
      Exit: { exits: true }
  path/filepath, path:
    methods:
      Clean, Join:
        - { operation: { name: join_path, of: arg0, with: arg1+ }, tags: canonical }
        - { tags: from_root, when: { at: arg0, matches: '^/\x00?$' } }
      Abs, EvalSymlinks: { tags: canonical }
      Base, Localize: { clears: path_traversal }
      Ext: { clears: path_traversal, tags: partial }
      ToSlash, FromSlash: { flows: arg0 -> return }
      Rel: { flows: arg1 ~> return, tags: from_folder }
      IsLocal: { guard: { test: valid, of: arg0, clears: path_traversal } }
      IsAbs: { guard: { test: prefix, of: arg0, with: "'/'" } }
      Match: { flows: [] }
      Walk, WalkDir, Glob: { sink: { kind: path_traversal, at: arg0 } }
  io/fs:
    methods:
      ValidPath: { guard: { test: valid, of: arg0, clears: path_traversal } }
      ReadFile, ReadDir, Stat, Sub: { flows: [] }
  embed.FS, io/fs.FS, os.Root, net/http.FileSystem:
    methods:
      "*": { flows: [] }
  # The file system may be one that is held to a folder.
  github.com/spf13/afero:
    methods:
      ReadFile, ReadDir, WriteFile, WriteReader:
        {
          sink: { kind: path_traversal, at: arg1, confidence: Medium },
          unless: { at: arg0, type: github.com/spf13/afero.BasePathFs },
        }
      NewBasePathFs, NewMemMapFs: { returns: github.com/spf13/afero.BasePathFs, flows: [] }
  github.com/spf13/afero.BasePathFs: {}
  github.com/cyphar/filepath-securejoin:
    methods:
      SecureJoin: { clears: path_traversal }
  os/exec:
    methods:
      Command:
        - { returns: os/exec.Cmd, sink: { kind: command_injection, at: arg0 } }
        - sink: { kind: command_injection, at: arg1|arg2 }
          when: { at: arg0, matches: &shell '(^|[/\\])((ba|z|da|k|a)?sh|cmd|powershell|pwsh)(\.exe)?$' }
        - sink: { kind: command_injection, at: arg2, confidence: Medium }
          when: { at: arg1, is: &script ["-c", "/c", "/C", "-Command"] }
          unless: { at: arg0, matches: &program '^[^\x00]+$' }
        - sink: { kind: command_injection, at: arg1+ }
          when: { at: arg0, matches: &runner "(^|/)(sudo|env|ssh|xargs|su|nohup)$" }
        # These programs have options that run others, so an argument must not start with input.
        - sink: { kind: command_injection, at: arg1+, text: '^\x00', severity: High, confidence: Medium }
          when: { at: arg0, matches: &optioned "(^|/)(git|hg|tar|zip|find|rsync|scp|curl|wget)$" }
          unless: { at: args, is: ["--", --end-of-options] }
      CommandContext:
        - sink: { kind: command_injection, at: arg2+, text: '^\x00', severity: High, confidence: Medium }
          when: { at: arg1, matches: *optioned }
          unless: { at: args, is: ["--", --end-of-options] }
        - { returns: os/exec.Cmd, sink: { kind: command_injection, at: arg1 } }
        - { sink: { kind: command_injection, at: arg2|arg3 }, when: { at: arg1, matches: *shell } }
        - sink: { kind: command_injection, at: arg3, confidence: Medium }
          when: { at: arg2, is: *script }
          unless: { at: arg1, matches: *program }
        - { sink: { kind: command_injection, at: arg2+ }, when: { at: arg1, matches: *runner } }
  os/exec.Cmd:
    setters:
      Path: { sink: { kind: command_injection, at: arg0 } }
      Args: { sink: { kind: command_injection, at: arg0 }, when: { at: "arg0[0]", matches: *shell } }
    methods:
      Run, Start, Wait, Output, CombinedOutput: { flows: [] }
  syscall:
    methods:
      Exec, ForkExec: { sink: { kind: command_injection, at: arg0 } }
  plugin:
    methods:
      Open: { sink: { kind: code_injection, at: arg0 } }
  golang.org/x/crypto/ssh:
    methods:
      Dial: { returns: golang.org/x/crypto/ssh.Client, sink: { kind: ssrf, at: arg1 } }
  golang.org/x/crypto/ssh.Client:
    methods:
      NewSession: { returns: golang.org/x/crypto/ssh.Session }
  golang.org/x/crypto/ssh.Session:
    methods:
      Run, Start, Output, CombinedOutput: { sink: { kind: command_injection, at: arg0 } }
  github.com/alessio/shellescape, al.essio.dev/pkg/shellescape, github.com/kballard/go-shellquote:
    methods:
      Quote, QuoteCommand, Join: { encodes: command_injection, tags: shell_quoted }
  archive/zip:
    methods:
      OpenReader, NewReader: { returns: archive/zip.Reader, flows: [] }
  archive/zip.Reader, archive/zip.ReadCloser:
    properties:
      File: { elements: archive/zip.File }
  archive/tar:
    methods:
      NewReader: { returns: archive/tar.Reader, flows: [] }
  archive/tar.Reader:
    methods:
      Next: { returns: archive/tar.Header }
  archive/zip.File, archive/zip.FileHeader, archive/tar.Header:
    properties:
      Name, Linkname: { source: { kind: archive, text: true } }
      FileHeader: { returns: archive/zip.FileHeader }
