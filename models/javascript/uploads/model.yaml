library: file uploads
language: javascript
advice:
  unrestricted_upload: Make up the stored name on the server, and check the extension against a fixed list.
types:
  # A file as multer, express-fileupload or formidable describes it. They choose `path` and `filename` themselves.
  upload.File, Express.Multer.File, express-fileupload.UploadedFile:
    properties:
      # These parsers drop the folders of a name.
      originalname, name: { source: { in: file, text: true, clears: path_traversal } }
      originalFilename, mimetype: { source: { in: file, text: true } }
      buffer, data: { source: { in: file, text: true, clears: unrestricted_upload } }
    methods:
      mv:
        sink: [{ kind: path_traversal, at: arg0 }, { kind: unrestricted_upload, at: arg0, text: &openEnd '(^|\x00)$' }]
        writes: true
  upload.Files:
    extends: upload.File
    properties:
      "*": { returns: upload.Files }
      length: { flows: [] }
    methods:
      forEach, map, filter, find:
        { callbacks: { at: arg0, params: [upload.File] }, returns: this, flows: "arg0() -> return[]" }
  multer:
    call: { callbacks: { at: arg0.fileFilter, params: [express.Request, upload.File] }, flows: [] }
    methods:
      diskStorage:
        flows: []
        callbacks:
          - { at: arg0.destination, params: [express.Request, upload.File, multer.SetFolder] }
          - { at: arg0.filename, params: [express.Request, upload.File, multer.SetName] }
  multer.SetFolder:
    call: { sink: { kind: path_traversal, at: arg1 } }
  multer.SetName:
    call:
      sink:
        [
          { kind: path_traversal, at: arg1 },
          { kind: unrestricted_upload, at: arg1, text: *openEnd, confidence: Medium },
        ]
  file-type, mime-types, mime:
    methods:
      "*": { flows: [] }
  formidable, formidable.formidable, formidable.IncomingForm, formidable.Formidable, multiparty.Form:
    call: { returns: formidable.Form }
  formidable.Form:
    methods:
      parse: { callbacks: { at: arg1, params: [_, formidable.Fields, upload.Files] }, flows: [] }
  formidable.Fields:
    source: { in: form }
  busboy:
    call: { returns: busboy }
    methods:
      on:
        - { returns: this, flows: [] }
        - { when: { at: arg0, is: field }, callbacks: { at: arg1, params: [busboy.Text, busboy.Text] } }
        - { when: { at: arg0, is: file }, callbacks: { at: arg1, params: [busboy.Text, _, busboy.FileInfo] } }
  busboy.Text:
    source: { in: form, text: true }
  busboy.FileInfo:
    source: { in: file, text: true, clears: path_traversal }
