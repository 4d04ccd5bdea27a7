library: Java processes, scripts and reflection
language: java
advice:
  command_injection: Give `ProcessBuilder` a fixed program and separate arguments, and never `sh -c` or `cmd /c`.
  code_injection: Choose classes, methods and scripts from a fixed map, and pass input as a bound variable.
types:
  java.lang.Runtime:
    methods:
      getRuntime: { returns: java.lang.Runtime }
      exec:
        # The environment can name code to load, as LD_PRELOAD does.
        - sink: { kind: command_injection, at: arg1, confidence: Medium }
        - sink: { kind: command_injection, at: arg0 }
          # A fixed program that is no shell or interpreter takes input as an argument, at worst as an option.
          unless: &listed-program
            at: arg0[0]
            matches: &plain-program '^(?!(.*[/\\])?((ba|z|k|c|da)?sh|cmd|powershell|pwsh|python[\d.]*|perl|ruby|node|php|env|sudo|su|ssh|xargs)(\.exe)?$)[^\0]+$'
        - sink: { kind: command_injection, at: arg0, confidence: Low, severity: Medium }
          when: *listed-program
      load, loadLibrary: &loads { sink: { kind: code_injection, at: arg0 } }
  java.lang.System:
    methods:
      load, loadLibrary: *loads
  java.lang.ProcessBuilder:
    call: &command
      - sink: { kind: command_injection, at: args }
        unless:
          [
            *listed-program,
            &first-program { at: arg0, matches: *plain-program, arguments: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] },
          ]
      - {
          sink: &as-argument { kind: command_injection, at: args, confidence: Low, severity: Medium },
          when: *listed-program,
        }
      - { sink: *as-argument, when: *first-program }
      - { returns: java.lang.ProcessBuilder, flows: [] }
    methods:
      command: *command
      directory, redirectErrorStream, inheritIO: { returns: this, flows: [] }
  javax.script.ScriptEngineManager:
    methods:
      getEngineByName, getEngineByExtension, getEngineByMimeType: { returns: javax.script.ScriptEngine, flows: [] }
  javax.script.ScriptEngine, javax.script.Compilable:
    methods:
      eval, compile: { sink: { kind: code_injection, at: arg0 } }
  java.lang.Class, java.lang.ClassLoader:
    methods:
      forName, loadClass:
        returns: java.lang.Class
        sink: { kind: code_injection, at: arg0, depth: own, confidence: Medium, severity: High }
      getClassLoader, getSystemClassLoader: { returns: java.lang.ClassLoader, flows: [] }
      cast: { flows: arg0 -> return }
  java.net.URLClassLoader:
    extends: java.lang.ClassLoader
    call: *loads
    methods:
      getURLs: { elements: java.net.URL, flows: [] }
  # A name only chooses among the plugins that are installed.
  org.pf4j.PluginManager, org.pf4j.AbstractPluginManager, org.pf4j.DefaultPluginManager:
    methods:
      getPlugin, getPluginClassLoader, getExtensions, getExtensionClasses: { flows: [] }
      loadPlugin: *loads
