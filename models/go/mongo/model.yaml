library: MongoDB Go driver
language: go
advice:
  nosql_injection: Build the filter from typed fields, and never from a decoded map or `$where` text.
types:
  go.mongodb.org/mongo-driver/mongo:
    methods:
      Connect, NewClient: { returns: go.mongodb.org/mongo-driver/mongo.Client, flows: [] }
  go.mongodb.org/mongo-driver/mongo.Client:
    methods:
      Database: { returns: go.mongodb.org/mongo-driver/mongo.Database, flows: [] }
  go.mongodb.org/mongo-driver/mongo.Database:
    methods:
      Collection: { returns: go.mongodb.org/mongo-driver/mongo.Collection, flows: [] }
  go.mongodb.org/mongo-driver/mongo.Collection:
    methods:
      Find, FindOne, CountDocuments, Aggregate:
        returns: go.mongodb.org/mongo-driver/mongo.Cursor
        sink: &filter
          - { kind: nosql_injection, at: arg1, depth: own, structured: true }
          - { kind: nosql_injection, at: arg1.$where }
      UpdateOne, UpdateMany, ReplaceOne, DeleteOne, DeleteMany, FindOneAndUpdate, FindOneAndReplace, FindOneAndDelete:
        writes: true
        sink: *filter
      InsertOne, InsertMany, UpdateByID: { writes: true, flows: [] }
  go.mongodb.org/mongo-driver/mongo.Cursor, go.mongodb.org/mongo-driver/mongo.SingleResult:
    methods:
      Decode, All: { source: { kind: stored, into: last } }
  go.mongodb.org/mongo-driver/bson:
    methods:
      UnmarshalExtJSON: { flows: arg0 ~> arg2, decodes: structure }
      ObjectIDFromHex: { clears: all }
  go.mongodb.org/mongo-driver/bson/primitive:
    methods:
      ObjectIDFromHex: { clears: all }
