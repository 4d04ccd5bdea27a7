library: Java files and streams
language: java
advice:
  path_traversal: >-
    Use `base.resolve(name).normalize()` and check `startsWith(base)` before touching the file, or keep only
    `getFileName()`.
  unsafe_deserialization: Read JSON into a fixed class, or set an `ObjectInputFilter` that allows a fixed list of classes.
types:
  java.io.File:
    call:
      - { operation: { name: concat, of: arg0 }, when: { arguments: 1 } }
      - { operation: &below { name: concat, of: arg0, with: ["'/'", arg1+] }, unless: { arguments: 1 } }
    methods:
      createTempFile: { returns: java.io.File, sink: { kind: path_traversal, at: arg1+ }, flows: [] }
      getName: &base-name { flows: this ~> return, clears: path_traversal, tags: partial }
      getCanonicalPath: { flows: this ~> return, tags: canonical }
      getCanonicalFile: { returns: java.io.File, flows: this ~> return, tags: canonical }
      getAbsoluteFile, getParentFile: { returns: java.io.File, flows: this -> return }
      getPath, getAbsolutePath, toString: { flows: this -> return }
      toPath: { returns: java.nio.file.Path, flows: this -> return }
      toURI: { returns: java.net.FileUri, flows: this ~> return, clears: ssrf }
      delete, deleteOnExit, createNewFile, mkdir, mkdirs, setExecutable, setWritable, setReadable:
        sink: { kind: path_traversal, at: this }
        writes: true
      renameTo: { sink: { kind: path_traversal, at: this|arg0 }, writes: true }
      list: { sink: { kind: path_traversal, at: this, severity: Medium } }
      listFiles: { elements: java.io.File, sink: { kind: path_traversal, at: this, severity: Medium } }
      exists: { sink: { kind: path_traversal, at: this, severity: Low } }
      isAbsolute: { guard: { test: prefix, of: this, with: "'/'" } }
      isFile, isDirectory, canRead, canWrite, lastModified, length: { flows: [] }
  java.nio.file.Paths, java.nio.file.Path, java.nio.file.FileSystem:
    methods:
      get, of, getPath:
        - { returns: java.nio.file.Path, operation: { name: concat, of: arg0 }, when: { arguments: 1 } }
        - { returns: java.nio.file.Path, operation: *below, unless: { arguments: 1 } }
  java.net.FileUri:
    extends: java.net.URI
  java.nio.file.FileSystems:
    methods:
      getDefault: { returns: java.nio.file.FileSystem }
  java.nio.file.Path:
    methods:
      resolve, resolveSibling: { returns: java.nio.file.Path, operation: { name: join_path, with: arg0 }, tags: rooted }
      startsWith: { guard: { test: within, of: this, with: arg0 } }
      isAbsolute: { guard: { test: prefix, of: this, with: "'/'" } }
      relativize: { returns: java.nio.file.Path, flows: this|arg0 ~> return, tags: from_folder }
      normalize, toRealPath: { returns: java.nio.file.Path, flows: this ~> return, tags: canonical }
      toAbsolutePath, getParent: { returns: java.nio.file.Path, flows: this -> return }
      getFileName: { <<: *base-name, returns: java.nio.file.Path }
      toFile: { returns: java.io.File, flows: this -> return }
      toUri: { returns: java.net.FileUri, flows: this ~> return, clears: ssrf }
  java.nio.file.Files:
    methods:
      readAllBytes, readAllLines, readString, lines, newInputStream, newBufferedReader, newByteChannel:
        &reads { sink: { kind: path_traversal, at: arg0 } }
      list, walk, walkFileTree, find, newDirectoryStream:
        elements: java.nio.file.Path
        sink: { kind: path_traversal, at: arg0, severity: Medium }
      write, writeString, newOutputStream, newBufferedWriter, createFile, createDirectory, createDirectories:
        &writes { sink: { kind: path_traversal, at: arg0 }, writes: true }
      delete, deleteIfExists, setPosixFilePermissions: *writes
      move, createLink, createSymbolicLink: { sink: { kind: path_traversal, at: arg0|arg1 }, writes: true }
      copy:
        - { sink: { kind: path_traversal, at: arg1 }, writes: true }
        - { <<: *reads, when: { at: arg0, type: java.nio.file.Path } }
      createTempFile, createTempDirectory: { returns: java.nio.file.Path, flows: [] }
      exists, notExists, isDirectory, isRegularFile, isReadable, size, probeContentType, getLastModifiedTime:
        { flows: [] }
  java.io.FileInputStream, java.io.FileReader, java.io.RandomAccessFile, java.util.zip.ZipFile, java.util.jar.JarFile:
    call: *reads
  java.io.FileOutputStream, java.io.FileWriter:
    call: *writes
  java.nio.channels.FileChannel, java.nio.channels.AsynchronousFileChannel:
    methods:
      open: *reads
  java.util.Scanner:
    call:
      - { <<: *reads, when: &is-file { at: arg0, type: [java.io.File, java.nio.file.Path] } }
      - { flows: arg0 ~> return, unless: *is-file }
    methods:
      next, nextLine: { flows: this ~> return }
  java.io.PrintWriter, java.io.PrintStream:
    call: { <<: *writes, when: { at: arg0, type: [java.io.File, java.lang.String] } }
  java.lang.ClassLoader, java.lang.Class:
    methods:
      getResource, getResourceAsStream, getSystemResourceAsStream:
        sink: { kind: path_traversal, at: arg0, severity: Medium }

  java.io.InputStream, java.io.Reader:
    # JAX-RS and Spring MVC give a handler the request's body as such a parameter.
    source: { in: body }
    methods:
      read, readFully, readNBytes: { flows: this ~> arg0|return }
      transferTo: { flows: this ~> arg0 }
  ? java.io.BufferedReader, java.io.InputStreamReader, java.io.StringReader, java.io.BufferedInputStream,
    java.io.ByteArrayInputStream, java.io.DataInputStream, java.util.zip.GZIPInputStream
  : extends: java.io.InputStream
    call: { flows: arg0 ~> return }
  java.io.ByteArrayOutputStream, java.io.CharArrayWriter:
    methods:
      write, writeBytes, append: { flows: arg0 ~> this }
  java.io.ObjectOutputStream, java.io.DataOutputStream:
    call: { flows: arg0 -> return }
    methods:
      writeObject, writeUTF, writeBytes: { flows: arg0 ~> this }
  java.io.ObjectInputStream, java.io.ObjectInput:
    distinct: true
    call: { flows: arg0 ~> return }
    methods:
      setObjectInputFilter: { marks: filtered }
      readObject, readUnshared:
        sink: { kind: unsafe_deserialization, at: this }
        unless: { at: this, marked: filtered }
  java.beans.XMLDecoder:
    call: { flows: arg0 ~> return }
    methods:
      readObject: { sink: { kind: unsafe_deserialization, at: this } }

  java.util.zip.ZipInputStream, java.util.jar.JarInputStream:
    methods:
      getNextEntry, getNextJarEntry: { returns: java.util.zip.ZipEntry, flows: [] }
  java.util.zip.ZipFile, java.util.jar.JarFile:
    methods:
      entries, stream: { elements: java.util.zip.ZipEntry, flows: [] }
  java.util.zip.ZipEntry, java.util.jar.JarEntry:
    methods:
      getName: { source: { kind: archive } }
  net.lingala.zip4j.model.FileHeader, net.lingala.zip4j.model.LocalFileHeader, com.github.junrar.rarfile.FileHeader:
    methods:
      getFileName, getFileNameString, getFileNameW: { source: { kind: archive } }
