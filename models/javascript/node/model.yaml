library: Node.js
language: javascript
advice:
  command_injection: Use `execFile` or `spawn` with a fixed program, a list of arguments and no `shell` option.
  path_traversal: Take `path.basename` of the input, or `path.resolve` it and check that it starts with the folder and `path.sep`.
  code_injection: The `vm` module is no sandbox. Parse the input as data instead of running it.
types:
  child_process:
    methods:
      exec, execSync: { sink: { kind: command_injection, at: arg0 } }
      spawn, spawnSync, execFile, execFileSync: &spawn
        - sink: { kind: command_injection, at: arg0, depth: own }
        - when: { at: last.shell }
          unless: { at: last.shell, is: [false, null] }
          sink: { kind: command_injection, at: "arg1[]", depth: own }
        - when: { at: arg0, matches: '(^|[/\\])((ba|z|da|k)?sh|cmd|powershell|pwsh)(\.exe)?$' }
          unless: { at: last.shell, is: true }
          sink: { kind: command_injection, at: "arg1[1]|arg1[2]", depth: own, confidence: Medium }
        # These programs have options that run others, so an argument must not start with input.
        - sink:
            kind: command_injection
            at: "arg1[0]|arg1[1]|arg1[2]|arg1[3]|arg1[4]"
            text: '^\x00*$'
            option: true
            severity: High
            confidence: Medium
          when: { at: arg0, matches: "(^|/)(git|hg|tar|zip|find|rsync|scp|ssh|curl|wget)$" }
          unless: [{ at: "arg1[]", is: ["--", --end-of-options] }, { at: last.shell, is: true }]
      fork: { sink: { kind: command_injection, at: arg0, depth: own } }
  cross-spawn:
    call: *spawn
    methods:
      spawn, sync: *spawn

  fs, fs/promises, fs.promises, graceful-fs:
    extends: fs.Files
  fs.Files:
    methods:
      ? readFile, readFileSync, createReadStream, readdir, readdirSync, opendir, opendirSync, open, openSync, readlink,
        readlinkSync
      : sink: { kind: path_traversal, at: arg0, depth: own }
      ? writeFile, writeFileSync, appendFile, appendFileSync, createWriteStream, unlink, unlinkSync, rm, rmSync, rmdir,
        rmdirSync, mkdir, mkdirSync, truncate, truncateSync, chmod, chmodSync, chown, chownSync
      : { sink: { kind: path_traversal, at: arg0, depth: own }, writes: true }
      rename, renameSync, copyFile, copyFileSync, cp, cpSync, link, linkSync, symlink, symlinkSync:
        { sink: { kind: path_traversal, at: arg0|arg1, depth: own }, writes: true }
      writeFile, writeFileSync, createWriteStream:
        sink: { kind: unrestricted_upload, at: arg0, depth: own, text: &openEnd '(^|\x00)$', confidence: Medium }
      rename, renameSync, copyFile, copyFileSync:
        sink: { kind: unrestricted_upload, at: arg1, depth: own, text: *openEnd, confidence: Medium }
      writeFile, writeFileSync, appendFile, appendFileSync: { flows: arg1 ~> file:arg0 }
      readFile, readFileSync: { flows: file:arg0 -> return }
      stat, statSync, lstat, lstatSync, exists, existsSync, access, accessSync: { flows: [] }
      realpath, realpathSync: { flows: arg0 ~> return, tags: canonical }
    properties:
      promises: { returns: fs.promises }
  fs-extra:
    extends: fs.Files
    methods:
      readJson, readJsonSync, readJSON, readJSONSync: { sink: { kind: path_traversal, at: arg0, depth: own } }
      ? outputFile, outputFileSync, outputJson, outputJsonSync, writeJson, writeJsonSync, remove, removeSync, emptyDir,
        emptyDirSync, ensureDir, ensureDirSync, ensureFile, ensureFileSync, mkdirp, mkdirpSync, mkdirs, mkdirsSync
      : { sink: { kind: path_traversal, at: arg0, depth: own }, writes: true }
      copy, copySync, move, moveSync: { sink: { kind: path_traversal, at: arg0|arg1, depth: own }, writes: true }
      pathExists, pathExistsSync: { flows: [] }
  rimraf, mkdirp:
    call: &changes { sink: { kind: path_traversal, at: arg0, depth: own }, writes: true }
    methods:
      sync, rimraf, rimrafSync, mkdirp, mkdirpSync: *changes
  glob, fast-glob, globby:
    call: &lists { sink: { kind: path_traversal, at: arg0, depth: own, severity: Medium } }
    methods:
      sync, glob, globSync, globby, globbySync: *lists
  send:
    call: { sink: { kind: path_traversal, at: arg1, depth: own }, unless: { at: arg2.root } }
  path, path.posix, path.win32, path/posix, upath, pathe:
    methods:
      join, normalize: { operation: &joined { name: join_path, of: arg0, with: arg1+ }, tags: normalised }
      resolve: { operation: *joined, tags: [rooted, canonical] }
      join, resolve, normalize: { tags: from_root, when: { at: arg0, matches: '^/\x00?$' } }
      relative: { flows: args ~> return, tags: from_folder }
      basename: { flows: arg0 ~> return, clears: [path_traversal, ssrf], sanitises: { escapes: / } }
      extname: { flows: arg0 ~> return, clears: [path_traversal, ssrf, open_redirect], tags: partial }
      dirname, format: { flows: arg0 ~> return }
      parse: { returns: path.ParsedPath, flows: arg0 ~> return }
      isAbsolute: { guard: { test: prefix, of: arg0, with: "'/'" } }
  path.ParsedPath:
    properties:
      base, name, ext: { flows: this ~> return, clears: path_traversal, tags: partial }

  require:
    call: { sink: { kind: path_traversal, at: arg0, depth: own } }
  vm:
    methods:
      runInContext, runInNewContext, runInThisContext, compileFunction, createScript, Script, SourceTextModule:
        - sink: { kind: code_injection, at: arg0, depth: own }
        # A constant script is no safer when it evaluates the variables of its context.
        - when: { at: arg0, matches: '(eval\w*|\bFunction)\(' }
          sink: { kind: code_injection, at: arg1, confidence: Medium }
      createContext: { flows: arg0 -> return }
  worker_threads.Worker:
    call:
      - { when: { at: arg1.eval, is: true }, sink: { kind: code_injection, at: arg0, depth: own } }
      - { unless: { at: arg1.eval, is: true }, sink: { kind: path_traversal, at: arg0, depth: own } }
  process:
    methods:
      exit, abort: { exits: true }
      nextTick: { flows: [arg1 -> arg0(0), arg2 -> arg0(1)] }
  util:
    methods:
      promisify, callbackify, deprecate: { flows: arg0 -> return }
      format: { operation: { name: format, of: arg0, with: arg1+ } }
      inherits: { flows: "arg1.prototype -> arg0.prototype[...]" }
  assert, assert/strict:
    methods:
      equal, strictEqual: { guard: { test: equals, of: arg0, with: arg1, passes: returns } }
      match: { guard: { test: regex, of: arg0, with: arg1, passes: returns } }
      fail: { exits: true }
  Buffer, buffer.Buffer:
    methods:
      from:
        - { flows: arg0 ~> return, returns: Buffer, encodes: structure }
        - {
            decodes: all,
            encodes: structure,
            tags: unpacked,
            when: { at: arg1 },
            unless: { at: arg1, matches: ^utf-?8$ },
          }
      concat: { flows: arg0 ~> return, returns: Buffer }
      toString:
        - { unless: { at: arg0, matches: ^(hex|base64) }, flows: this ~> return }
        - { when: { at: arg0, matches: ^(hex|base64) }, flows: this ~> return, encodes: all }
      byteLength, isBuffer, compare: { flows: [] }
  crypto:
    methods:
      createHash, createHmac: { returns: crypto.Hash, flows: [] }
      hash, pbkdf2, pbkdf2Sync, scrypt, scryptSync, randomBytes, randomUUID, randomInt, sign: { flows: [] }
  crypto.Hash:
    methods:
      update: { returns: this, flows: [] }
      digest: { flows: [] }
  events, events.EventEmitter, eventemitter3, eventemitter3.EventEmitter:
    distinct: true
    methods:
      emit: { flows: "arg1+ -> this[arg0]" }
      on, once, addListener, prependListener: { flows: ["this[arg0] -> arg1(0)", this -> return] }
