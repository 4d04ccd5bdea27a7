library: Apache Commons, Guava and Hutool
language: java
advice:
  path_traversal: Keep only `FilenameUtils.getName(input)`, or check that the canonical path starts with the base folder and `File.separator`.
  command_injection: Create the `CommandLine` with a fixed program and pass input with `addArgument`.
types:
  org.apache.commons.lang3.StringUtils, org.apache.commons.lang.StringUtils, org.apache.commons.lang3.ObjectUtils, com.google.common.base.Strings:
    methods:
      "*": { flows: args ~> return }
      isEmpty, isNotEmpty, isBlank, isNotBlank, isNullOrEmpty, length: { flows: [] }
      endsWith: { guard: { test: suffix, of: arg0, with: arg1 } }
      defaultString, defaultIfBlank, defaultIfEmpty, defaultIfNull, firstNonNull, nullToEmpty, emptyToNull:
        flows: args -> return
      trim, trimToEmpty, trimToNull: { operation: { name: trim, of: arg0 } }
      replace: { operation: { name: replace_all, of: arg0, with: [arg1, arg2] } }
      isNumeric, isAlpha, isAlphanumeric: &harmless { guard: { test: valid, of: arg0, clears: all } }
      equals, equalsIgnoreCase:
        { guard: [{ test: equals, of: arg0, with: arg1 }, { test: equals, of: arg1, with: arg0 }] }
      equalsAny, equalsAnyIgnoreCase: { guard: { test: equals, of: arg0, with: arg1 } }
      startsWith: { guard: { test: prefix, of: arg0, with: arg1 } }
      contains: { guard: { test: contains, of: arg0, with: arg1 } }
  org.apache.commons.lang3.ArrayUtils, org.apache.commons.lang.ArrayUtils:
    methods:
      contains: { guard: { test: member, of: arg1, with: arg0 } }
  org.apache.commons.lang3.math.NumberUtils, org.apache.commons.lang.math.NumberUtils:
    methods:
      isDigits, isNumber, isCreatable, isParsable: *harmless
      "*": { clears: all }
  com.google.common.collect.Lists, com.google.common.collect.Sets, com.google.common.collect.ImmutableList, com.google.common.collect.ImmutableSet:
    methods:
      of: { flows: "args -> return[+]" }
      newArrayList, newHashSet, copyOf: { flows: "args|args[] -> return[]" }
  com.google.common.collect.ImmutableMap:
    extends: java.util.Map
  com.google.common.base.Preconditions, org.apache.commons.lang3.Validate, org.apache.commons.lang.Validate:
    methods:
      checkNotNull, notNull, notBlank, notEmpty: { flows: arg0 -> return }
      checkArgument, checkState, isTrue, validState: { guard: { test: truthy, of: arg0, passes: returns } }
      matchesPattern: { guard: { test: whole_regex, of: arg0, with: arg1, passes: returns } }
  org.apache.commons.codec.binary.Base64, org.apache.commons.codec.binary.Hex, org.apache.commons.codec.net.URLCodec, org.springframework.util.Base64Utils:
    methods:
      encode, encodeBase64, encodeBase64String, encodeBase64URLSafeString, encodeToString, encodeHex, encodeHexString:
        encodes: all
      decode, decodeBase64, decodeHex, decodeFromString: { decodes: all, tags: unpacked }
  org.apache.commons.codec.digest.DigestUtils, com.google.common.hash.Hashing, cn.hutool.crypto.digest.DigestUtil:
    methods:
      "*": { returns: com.google.common.hash.Hashing, clears: all }

  org.apache.commons.io.FilenameUtils, cn.hutool.core.io.file.FileNameUtil:
    methods:
      getName, getBaseName, getExtension, extName, mainName:
        &base-name { flows: arg0 ~> return, clears: path_traversal, tags: partial }
      normalize: { flows: args ~> return, tags: normalised }
      normalizeNoEndSeparator: { flows: args ~> return, tags: canonical }
      concat: { operation: { name: join_path, of: arg0, with: arg1 }, tags: [rooted, normalised] }
  org.apache.commons.io.FileUtils, com.google.common.io.Files, cn.hutool.core.io.FileUtil:
    methods:
      getFile, file: { returns: java.io.File, flows: args ~> return }
      getNameWithoutExtension, getFileExtension, getName, extName: *base-name
      ? readFileToString, readFileToByteArray, readLines, openInputStream, lineIterator, listFiles, toByteArray,
        asByteSource, asCharSource, readBytes, readString, readUtf8String, getInputStream
      : sink: &first { kind: path_traversal, at: arg0 }
      ? writeStringToFile, writeByteArrayToFile, writeLines, openOutputStream, touch, forceMkdir, forceDelete,
        deleteQuietly, deleteDirectory, cleanDirectory, delete, del, asByteSink, asCharSink, getOutputStream
      : { sink: *first, writes: true }
      copyFile, copyDirectory, copyFileToDirectory, moveFile, moveDirectory, moveFileToDirectory, copy, move:
        { sink: { kind: path_traversal, at: arg0|arg1 }, writes: true }
      copyInputStreamToFile, copyToFile, writeBytes, writeString, writeUtf8String:
        { sink: &second { kind: path_traversal, at: arg1 }, writes: true }
      copyURLToFile: { sink: [{ kind: ssrf, at: arg0 }, *second], writes: true }
      write:
        - { sink: *first, when: &to-first { at: arg0, type: java.io.File }, writes: true }
        - { sink: *second, unless: *to-first, writes: true }
  org.apache.commons.io.IOUtils:
    methods:
      copy, copyLarge, write, read, readFully: { flows: arg0 ~> arg1 }
      toString, toByteArray:
        - { sink: { kind: ssrf, at: arg0 }, when: &is-url { at: arg0, type: [java.net.URL, java.net.URI] } }
        - { flows: arg0 ~> return, unless: *is-url }
  org.apache.commons.fileupload.servlet.ServletFileUpload, org.apache.commons.fileupload2.jakarta.servlet6.JakartaServletFileUpload:
    methods:
      parseRequest, getItemIterator: { elements: org.apache.commons.fileupload.FileItem, flows: [] }
  org.apache.commons.fileupload.FileItem, org.apache.commons.fileupload.FileItemStream, org.apache.commons.fileupload2.core.FileItem:
    methods:
      getName, getString, getFieldName, getContentType: { source: { in: file, text: true } }
      get, getInputStream, openStream: { source: { in: file, clears: path_traversal } }
      write:
        - { sink: { kind: path_traversal, at: arg0 }, writes: true }
        - sink: { kind: unrestricted_upload, at: arg0, confidence: Medium }
          unless: { at: arg0, matches: '\.\w+$' }
  com.oreilly.servlet.MultipartRequest:
    methods:
      getParameter, getParameterValues, getOriginalFileName: { source: { in: form, name: arg0, text: true } }
      getParameterNames: { source: { in: form, text: true } }
  ? org.apache.commons.compress.archivers.ArchiveEntry, org.apache.commons.compress.archivers.zip.ZipArchiveEntry,
    org.apache.commons.compress.archivers.tar.TarArchiveEntry, org.apache.tools.zip.ZipEntry,
    org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry
  : extends: java.util.zip.ZipEntry
  ? org.apache.commons.compress.archivers.ArchiveInputStream,
    org.apache.commons.compress.archivers.zip.ZipArchiveInputStream,
    org.apache.commons.compress.archivers.tar.TarArchiveInputStream
  : methods:
      getNextEntry, getNextZipEntry, getNextTarEntry: { returns: java.util.zip.ZipEntry, flows: [] }
  org.apache.commons.exec.CommandLine:
    call: &runs { sink: { kind: command_injection, at: arg0 } }
    methods:
      parse: *runs
  cn.hutool.core.util.RuntimeUtil:
    methods:
      exec, execForStr, execForLines: *runs
  com.jcraft.jsch.ChannelExec:
    methods:
      setCommand: *runs
  org.apache.commons.text.StringSubstitutor:
    methods:
      createInterpolator: { returns: org.apache.commons.text.StringSubstitutor.Interpolator }
  org.apache.commons.text.StringSubstitutor.Interpolator:
    methods:
      replace: { sink: { kind: template_injection, at: arg0 } }
  org.apache.commons.beanutils.BeanUtils:
    methods:
      populate: { sink: { kind: mass_assignment, at: arg1, depth: own }, flows: "arg1 -> arg0[...]" }
      copyProperties: { flows: "arg1 -> arg0[...]" }
