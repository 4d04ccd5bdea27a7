library: MongoDB
language: javascript
checked: mongoose 9.14.1
advice:
  nosql_injection: "Wrap the value as `{ $eq: value }` or check that it is a string, and replace `$where` with operators."
types:
  mongodb, mongodb.MongoClient, mongodb.Db:
    properties:
      db, client: { returns: mongodb.Db }
    methods:
      connect: { returns: mongodb.Db, callbacks: { at: last, params: [_, mongodb.Db] }, flows: [] }
      db: { returns: mongodb.Db, flows: [] }
      collection, createCollection:
        { returns: mongodb.Collection, callbacks: { at: last, params: [_, mongodb.Collection] }, flows: [] }
  mongodb.ObjectId, mongodb.ObjectID, bson.ObjectId:
    call: { clears: all }
    methods:
      isValid: { guard: { test: valid, of: arg0, clears: nosql_injection } }
  # Stores that take MongoDB's filters.
  marsdb.Collection, nedb, @seald-io/nedb, nedb-promises:
    extends: mongodb.Collection
  mongodb.Collection:
    methods:
      ? find, findOne, count, countDocuments, exists, deleteOne, deleteMany, remove, findOneAndDelete, findOneAndRemove,
        update, updateOne, updateMany, replaceOne, findOneAndUpdate, findOneAndReplace, findAndModify
      : &filter # A value under an operator such as `$eq` or `$in` cannot add operators of its own.
        - flows: []
        - sink: { kind: nosql_injection, at: "arg0|arg0[]", depth: own, structured: true }
          unless: &sanitised [{ at: return, marked: sanitised_query }, { anywhere: sanitised_filters }]
        - when: { at: arg0.$or|arg0.$and }
          sink:
            - { kind: nosql_injection, at: "arg0.$or[][]|arg0.$and[][]", depth: own, structured: true }
            - { kind: nosql_injection, at: "arg0.$or[].$where|arg0.$and[].$where", text: '[^\x00]' }
        - when: { at: arg0.$where }
          sink: { kind: nosql_injection, at: arg0.$where, depth: own }
        - when: { at: &pattern "arg0[].$regex|arg0.$or[][].$regex" }
          sink: { kind: regex_injection, at: *pattern, depth: own, confidence: Medium }
      find: { returns: mongodb.FindCursor, source: { kind: stored, into: "return[][]|last(1)[][]" } }
      findOne: { source: { kind: stored, into: "return[]|last(1)[]" } }
      deleteOne, deleteMany, remove, findOneAndDelete, findOneAndRemove: { writes: true }
      update, updateOne, updateMany, replaceOne, findOneAndUpdate, findOneAndReplace, findAndModify: &update
        - { writes: true, sink: { kind: mass_assignment, at: arg1, depth: own, structured: true } }
        - { when: { at: arg1.$set }, sink: { kind: mass_assignment, at: arg1.$set, depth: own, structured: true } }
      insert, insertOne, insertMany, save:
        { writes: true, sink: { kind: mass_assignment, at: arg0, depth: own, structured: true } }
      aggregate:
        returns: mongodb.FindCursor
        sink: { kind: nosql_injection, at: "arg0|arg0[]|arg0[].$match|arg0[].$match[]", depth: own, structured: true }
      distinct, bulkWrite, createIndex: { flows: [] }
      distinct: { sink: { kind: nosql_injection, at: "arg1|arg1[]", depth: own, structured: true }, unless: *sanitised }
  mongodb.FindCursor:
    methods:
      sort, limit, skip, project: { returns: this, flows: this -> return }
      toArray: { source: { kind: stored, into: "return[][]|arg0(1)[][]" } }
  mongo-sanitize:
    call: { clears: structure }
  express-mongo-sanitize:
    methods:
      sanitize: { clears: structure }

  mongoose, mongoose.Connection, mongoose.Mongoose:
    properties:
      connection: { returns: mongoose.Connection }
      db: { returns: mongodb.Db }
      models: { returns: mongoose.Models }
    methods:
      model: { returns: mongoose.Model, flows: [] }
      connect, createConnection: { returns: mongoose.Connection, flows: [] }
      collection: { returns: mongodb.Collection, flows: [] }
      isValidObjectId: { guard: { test: valid, of: arg0, clears: nosql_injection } }
      sanitizeFilter: { clears: structure }
      set: { marks: sanitised_filters, when: [{ at: arg0, is: sanitizeFilter }, { at: arg1, is: true }] }
  mongoose.Schema:
    properties:
      # What is stored here becomes a method of the model.
      statics: { returns: mongoose.Model }
  mongoose.Models:
    properties:
      "*": { returns: mongoose.Model }
  mongoose.Types.ObjectId:
    extends: mongodb.ObjectId
  mongoose.Model:
    extends: mongodb.Collection
    call:
      returns: mongoose.Document
      sink: &assigns { kind: mass_assignment, at: arg0, depth: own, structured: true }
      flows: "arg0 -> return[...]"
    methods:
      find, findOne: *filter
      find: { returns: mongoose.Query, source: { kind: stored, into: "return[][]|last(1)[][]" } }
      findOne: { returns: mongoose.Query, source: { kind: stored, into: "return[]|last(1)[]" } }
      findById: { returns: mongoose.Query, source: { kind: stored, into: "return[]|last(1)[]" } }
      findByIdAndUpdate: *update
      findByIdAndDelete, findByIdAndRemove: { writes: true, flows: [] }
      # The id becomes the filter's `_id`, so it may hold operators.
      findById, findByIdAndUpdate, findByIdAndDelete, findByIdAndRemove:
        sink: { kind: nosql_injection, at: arg0, depth: own, structured: true, confidence: Medium }
        unless: *sanitised
      create: { writes: true, sink: *assigns }
      $where: { returns: mongoose.Query, sink: { kind: nosql_injection, at: arg0, depth: own } }
  mongoose.Query:
    extends: mongoose.Document
    distinct: true
    methods:
      select, sort, limit, skip, populate, lean, where, equals, session, orFail, or, and, nor, setOptions:
        { returns: this, flows: this -> return }
      where:
        { sink: { kind: nosql_injection, at: "arg0|arg0[]|arg1", depth: own, structured: true }, unless: *sanitised }
      or, and, nor:
        {
          sink: { kind: nosql_injection, at: "arg0|arg0[]|arg0[][]", depth: own, structured: true },
          unless: *sanitised,
        }
      setOptions: { marks: sanitised_query, when: { at: arg0.sanitizeFilter, is: true } }
      exec: { flows: [this -> return, this -> arg0(1)] }
      $where: { returns: this, sink: { kind: nosql_injection, at: arg0, depth: own } }
  mongoose.Document:
    methods:
      save, remove, deleteOne: { writes: true, flows: [] }
      toObject, toJSON: { flows: this -> return }
      set, overwrite: { sink: *assigns, when: { arguments: 1 } }
  Object:
    methods:
      assign:
        sink: { kind: mass_assignment, at: arg1+, depth: own, structured: true }
        when: { at: arg0, type: [mongoose.Document, sequelize.Model] }
