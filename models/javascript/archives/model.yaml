library: the archive reader
language: javascript
advice:
  path_traversal: Resolve the entry's name against the target folder, and skip it unless the result lies inside.
types:
  archive.Entry:
    properties:
      path, entryName, name, linkname, linkpath: { source: { kind: archive, text: true } }
  archive.Stream:
    methods:
      on, once:
        - { returns: this, flows: [] }
        - { when: { at: arg0, is: entry }, callbacks: { at: arg1, params: [archive.Entry] } }
      "[Symbol.asyncIterator]": { elements: archive.Entry, flows: [] }
  unzipper, unzip, unzip-stream, tar-stream, tar:
    methods:
      Parse, extract, list, t: { returns: archive.Stream, flows: [] }
  unzipper.Open:
    methods:
      file, buffer, url: { returns: unzipper.Directory, flows: [] }
  unzipper.Directory:
    properties:
      files: { elements: archive.Entry }
  adm-zip:
    methods:
      getEntries: { elements: archive.Entry, flows: [] }
      forEach: { callbacks: { at: arg0, params: [archive.Entry] }, flows: [] }
      extractAllTo: { sink: { kind: path_traversal, at: arg0 }, writes: true }
  node-stream-zip, node-stream-zip.async:
    extends: archive.Stream
    methods:
      entries: { elements: archive.Entry, flows: [] }
