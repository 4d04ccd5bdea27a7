library: MongoDB PHP library
language: php
advice:
  nosql_injection: Cast each value to a string or number before it enters the filter; PHP turns `name[$ne]=` into an array.
types:
  MongoDB.Client:
    properties:
      "*": { returns: MongoDB.Database }
    methods:
      selectDatabase, getDatabase: { returns: MongoDB.Database }
      selectCollection, getCollection: { returns: MongoDB.Collection }
  MongoDB.Database:
    properties:
      "*": { returns: MongoDB.Collection }
    methods:
      selectCollection, getCollection: { returns: MongoDB.Collection }
  MongoDB.Collection:
    methods:
      find, findOne, countDocuments, aggregate:
        source: { kind: stored }
        sink:
          &filter [{ kind: nosql_injection, at: arg0, structured: true }, { kind: nosql_injection, at: arg0.$where }]
      updateOne, updateMany, replaceOne, deleteOne, deleteMany, findOneAndUpdate, findOneAndDelete:
        { writes: true, sink: *filter }
      insertOne, insertMany: { writes: true, flows: [] }
  MongoDB.Driver.Query:
    call: { sink: *filter }
  MongoDB.BSON.ObjectId:
    call: { clears: all }
