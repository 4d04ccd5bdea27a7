library: MongoDB driver
language: java
advice:
  nosql_injection: Build filters with `Filters.eq(field, value)`, and never parse joined JSON or use `$where`.
types:
  org.bson.Document, org.bson.BsonDocument, com.mongodb.BasicDBObject, com.mongodb.util.JSON:
    call: &script
      sink: { kind: nosql_injection, at: arg1, depth: own }
      when: { at: arg0, is: $where }
    methods:
      parse: { sink: { kind: nosql_injection, at: arg0, depth: own, confidence: Medium } }
      append, put: [*script, { returns: this, flows: ["arg1 -> this[arg0]", this -> return] }]
  com.mongodb.client.model.Filters:
    methods:
      where: { sink: { kind: nosql_injection, at: arg0 } }
      regex: { sink: { kind: regex_injection, at: arg1 } }
  com.mongodb.client.MongoDatabase, com.mongodb.DB:
    methods:
      getCollection: { returns: com.mongodb.client.MongoCollection, flows: [] }
      eval, doEval: { sink: { kind: nosql_injection, at: arg0 } }
  com.mongodb.client.MongoCollection, com.mongodb.DBCollection:
    methods:
      find, findOne, aggregate: { source: { kind: stored } }
      insertOne, insertMany, updateOne, updateMany, replaceOne, deleteOne, deleteMany: { writes: true, flows: [] }
