library: PHP
language: php
advice:
  command_injection: Pass each input through `escapeshellarg`, or give `proc_open` the command as an array.
  path_traversal: Use `basename`, or check that `realpath` of the result starts with the intended folder and a slash. Choose included files from a fixed list.
  ssrf: Fix the scheme and host, or compare `parse_url($url, PHP_URL_HOST)` with a fixed list.
  ldap_injection: Pass each value through `ldap_escape` with `LDAP_ESCAPE_FILTER`.
  xxe: Do not pass `LIBXML_NOENT` or `LIBXML_DTDLOAD`.
  unrestricted_upload: Name the file on the server with an extension from a fixed list, and keep it outside the web root.
types:
  php:
    methods:
      system, exec, shell_exec, passthru, popen, pcntl_exec, expect_popen:
        { sink: { kind: command_injection, at: arg0 } }
      proc_open: { sink: { kind: command_injection, at: arg0, depth: own } }
      ssh2_exec: { sink: { kind: command_injection, at: arg1 } }
      escapeshellarg: { encodes: command_injection, tags: shell_quoted }
      escapeshellcmd: { encodes: command_injection }
      include: { sink: { kind: path_traversal, at: arg0, severity: Critical } }
      file_get_contents, fopen, file, readfile:
        - { source: { in: body }, when: { at: arg0, is: "php://input" } }
        - { sink: { kind: path_traversal, at: arg0 }, unless: &remote { at: arg0, matches: "^(https?|ftp)://" } }
        - { sink: { kind: ssrf, at: arg0 }, outbound: { url: arg0, defaultMethod: GET }, when: *remote }
      file_put_contents:
        flows: arg1 ~> file:arg0
        sink: [{ kind: path_traversal, at: arg0 }, { kind: unrestricted_upload, at: arg0, confidence: Medium }]
      unlink, rmdir, mkdir, scandir, opendir, glob, dir, chmod, chown, touch, chdir, highlight_file, show_source, parse_ini_file, gzopen, readgzfile, simplexml_load_file, imagecreatefromjpeg, imagecreatefrompng, imagecreatefromgif:
        sink: { kind: path_traversal, at: arg0 }
      file_get_contents, fopen, file: { flows: file:arg0 -> return }
      # Whoever uploaded a file chose its name.
      scandir, readdir: { source: { kind: stored } }
      copy, rename, link, symlink: { sink: { kind: path_traversal, at: arg0|arg1 } }
      move_uploaded_file: { sink: [{ kind: path_traversal, at: arg1 }, { kind: unrestricted_upload, at: arg1 }] }
      file_exists, is_file, is_dir, is_readable, is_writable, is_uploaded_file, filesize, filemtime, getimagesize, mime_content_type, md5_file, sha1_file, tempnam, fwrite, fputs, fclose:
        flows: []
      fread, fgets, fgetc, fgetcsv, stream_get_contents: { flows: arg0 ~> return }
      basename: { flows: arg0 ~> return, clears: path_traversal }
      pathinfo:
        - { flows: arg0 ~> return }
        - { clears: path_traversal, when: { at: arg1, is: [PATHINFO_BASENAME, PATHINFO_FILENAME, PATHINFO_EXTENSION] } }
      realpath: { tags: canonical }
      curl_init: { sink: { kind: ssrf, at: arg0 }, outbound: { url: arg0, defaultMethod: ANY } }
      curl_setopt:
        - { flows: [] }
        - {
            sink: { kind: ssrf, at: arg2 },
            outbound: { url: arg2, defaultMethod: ANY },
            when: { at: arg1, is: CURLOPT_URL },
          }
      curl_setopt_array: { sink: { kind: ssrf, at: arg1.CURLOPT_URL } }
      curl_exec, curl_getinfo, curl_error: { flows: [] }
      fsockopen, pfsockopen, stream_socket_client, get_headers, get_meta_tags, ftp_connect:
        { sink: { kind: ssrf, at: arg0 } }
      ldap_search, ldap_list, ldap_read: { sink: { kind: ldap_injection, at: arg1|arg2 } }
      ldap_escape: { flows: arg0 ~> return, encodes: ldap_injection }
      simplexml_load_string:
        - { returns: SimpleXMLElement, flows: arg0 ~> return }
        - { sink: { kind: xxe, at: arg0 }, when: { at: arg2, is: &entities [LIBXML_NOENT, LIBXML_DTDLOAD] } }
      yaml_parse, igbinary_unserialize: { sink: { kind: unsafe_deserialization, at: arg0, confidence: Low } }
  php.simplexml_load_file, php.simplexml_import_dom:
    call: { returns: SimpleXMLElement }
  SimpleXMLElement:
    call: [{ flows: arg0 ~> return }, { sink: { kind: xxe, at: arg0 }, when: { at: arg1, is: *entities } }]
    methods:
      xpath: { sink: { kind: xpath_injection, at: arg0 } }
  DOMDocument:
    methods:
      loadXML: [{ flows: arg0 ~> this }, { sink: { kind: xxe, at: arg0 }, when: { at: arg1, is: *entities } }]
      loadHTML: { flows: arg0 ~> this }
      load, loadHTMLFile, save: { sink: { kind: path_traversal, at: arg0 } }
  XMLReader:
    methods:
      XML: { sink: { kind: xxe, at: arg0 }, when: { at: arg2, is: *entities } }
  DOMXPath:
    methods:
      query, evaluate: { sink: { kind: xpath_injection, at: arg0 } }
  SplFileObject, DirectoryIterator, RecursiveDirectoryIterator, FilesystemIterator:
    call: { sink: { kind: path_traversal, at: arg0 } }
  SoapClient:
    call: { sink: { kind: ssrf, at: arg0 } }
  ZipArchive:
    methods:
      open, extractTo, addFile: { sink: { kind: path_traversal, at: arg0 } }
      getNameIndex, statIndex: { source: { kind: archive, text: true } }
