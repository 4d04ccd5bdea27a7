library: Python files
language: python
advice:
  path_traversal: Resolve the path with `Path.resolve` and check `is_relative_to` the intended folder, or keep only its base name.
types:
  os:
    methods:
      open, remove, unlink, rmdir, removedirs, mkdir, makedirs, listdir, scandir, walk, chmod, chown, chdir, truncate, readlink:
        &path { sink: { kind: path_traversal, at: arg0|path=|name=|top=, depth: own } }
      rename, renames, replace, link, symlink:
        &two_paths { sink: { kind: path_traversal, at: arg0|arg1|src=|dst=, depth: own } }
      fspath, fsdecode, fsencode: { flows: arg0 -> return }
      getenv, stat: { flows: [] }
  os.path, posixpath, ntpath:
    methods:
      join: { operation: &parts { name: join_path, of: arg0, with: arg1+ }, tags: rooted }
      abspath, realpath, normpath:
        - { flows: arg0 ~> return, tags: canonical }
        - { tags: from_root, when: { at: arg0, matches: '^/\x00$' } }
      basename: { flows: arg0 ~> return, clears: path_traversal }
      # An extension holds no folder, and keeping only that of an upload is the usual way to name it.
      splitext: { flows: "arg0 ~> return[0]" }
      dirname, split, expanduser, expandvars, normcase: { flows: arg0 ~> return }
      relpath: { flows: arg0 ~> return, tags: from_folder }
      exists, isfile, isdir, islink, getsize, getmtime: { flows: [] }
      isabs: { guard: { test: prefix, of: arg0, with: "'/'" } }
      # The result is compared with the base folder. `commonprefix` goes by characters, so it lets a sibling through.
      commonpath: { guard: { test: within, of: "arg0[]", with: "'/folder'", passes: equal } }
      commonprefix: { guard: { test: prefix, of: "arg0[]", with: "'/folder'", passes: equal } }
  shutil:
    methods:
      copy, copy2, copyfile, copytree, move: *two_paths
      unpack_archive: { sink: { kind: path_traversal, at: arg0|arg1|filename=|extract_dir=, depth: own } }
      make_archive: { sink: { kind: path_traversal, at: arg0|arg2|arg3|base_name=|root_dir=|base_dir=, depth: own } }
      rmtree, chown: *path
      copyfileobj: { flows: "arg0 ~> arg1[]" }
  fileinput:
    methods:
      input, FileInput: { sink: { kind: path_traversal, at: arg0|files= } }
  glob:
    methods:
      glob, iglob: { sink: { kind: path_traversal, at: arg0|pathname=, depth: own, severity: Medium } }
  io, codecs, aiofiles, gzip, bz2, lzma, dbm:
    methods:
      open, FileIO, GzipFile, BZ2File, LZMAFile:
        # An upload or buffer is read as it is, and names no path.
        - {
            returns: io.File,
            sink: { kind: path_traversal, at: arg0|file=|filename=, depth: own },
            unless: { at: arg0, type: io.IOBase },
          }
        - { flows: arg0 ~> return, when: { at: arg0, type: io.IOBase } }
  tempfile:
    methods:
      NamedTemporaryFile, TemporaryFile, mkstemp, mkdtemp, TemporaryDirectory:
        returns: io.File
        sink: { kind: path_traversal, at: prefix=|dir=, depth: own, severity: Medium }
  io.File:
    extends: io.IOBase
    distinct: true
    methods:
      write, writelines:
        - { flows: [], writes: true }
        - { sink: { kind: code_injection, at: arg0, confidence: Medium }, when: { at: this, marked: module } }
        - { sink: { kind: template_injection, at: arg0, confidence: Medium }, when: { at: this, marked: template } }
  io.BytesIO, io.StringIO, io.TextIOWrapper, io.BufferedReader:
    extends: io.IOBase
    call: { flows: arg0 ~> return }
  pathlib.Path, pathlib.PurePath, pathlib.PosixPath, pathlib.PurePosixPath, pathlib.WindowsPath, anyio.Path:
    call: { returns: pathlib.Path, operation: *parts, tags: rooted }
    methods:
      joinpath, __truediv__: { returns: pathlib.Path, operation: { name: join_path, with: args }, tags: rooted }
      with_name, with_suffix, with_stem, expanduser, absolute, cwd, home:
        { returns: pathlib.Path, flows: this|args ~> return }
      resolve: { returns: pathlib.Path, flows: this ~> return, tags: canonical }
      is_relative_to: { guard: { test: within, of: this, with: arg0 } }
      relative_to:
        { returns: pathlib.Path, flows: this ~> return, guard: { test: within, of: this, with: arg0, passes: returns } }
      as_posix: { flows: this ~> return }
      open: { returns: io.File, sink: &itself { kind: path_traversal, at: this, depth: own } }
      read_text, read_bytes, mkdir, chmod: { sink: *itself }
      write_text, write_bytes, unlink, rmdir, touch: { sink: *itself, writes: true }
      write_text, write_bytes: { flows: arg0 ~> file:this }
      read_text, read_bytes: { flows: file:this -> return }
      iterdir, glob, rglob: { elements: pathlib.Path, sink: *itself }
      rename, replace, symlink_to, hardlink_to: { sink: { kind: path_traversal, at: this|arg0, depth: own } }
      exists, is_file, is_dir, stat: { flows: [] }
      is_absolute: { guard: { test: prefix, of: this, with: "'/'" } }
    properties:
      parts: { flows: this ~> return, tags: [partial, segment] }
      parent: { returns: pathlib.Path, flows: this ~> return }
      name, stem, suffix: { flows: this ~> return, clears: path_traversal }
  any:
    methods:
      read_text, read_bytes, write_text, write_bytes:
        { sink: { kind: path_traversal, at: this, depth: own, confidence: Medium } }
