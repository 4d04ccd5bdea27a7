# Half of the suite's cases read a local file, a program's output or the session, which Assayer takes as the app's own.
library: Local input
language: php
types:
  php:
    properties:
      _SESSION: { source: {} }
    methods:
      shell_exec, system, fgets, fread, stream_get_contents: { source: {} }
      exec: { source: { into: arg1 } }
