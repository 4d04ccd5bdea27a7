library: PyMongo
language: python
advice:
  nosql_injection: Pass each value through `str` or a schema before it enters a filter, and never build `$where` text.
types:
  pymongo.MongoClient, pymongo.AsyncMongoClient, pymongo.database.Database, motor.motor_asyncio.AsyncIOMotorClient, motor.motor_asyncio.AsyncIOMotorDatabase, motor.motor_asyncio.AsyncIOMotorCollection, flask_pymongo.PyMongo:
    extends: pymongo.collection.Collection
  # Clients, databases and collections are reached from one another by any name.
  pymongo.collection.Collection:
    call: { flows: [] }
    properties:
      "*, []": { returns: pymongo.collection.Collection, flows: [] }
    methods:
      get_database, get_default_database, get_collection, with_options:
        { returns: pymongo.collection.Collection, flows: [] }
      find, find_one, find_one_or_404, count_documents, aggregate:
        source: { kind: stored, into: "return[]" }
        sink: &filter
          - { kind: nosql_injection, at: arg0|filter=, structured: true }
          - { kind: nosql_injection, at: arg0.$where|filter=.$where }
      update_one, update_many, replace_one, find_one_and_update, find_one_and_replace:
        - { writes: true, sink: *filter }
        - { sink: { kind: mass_assignment, at: arg1.$set|update=.$set, depth: own, structured: true } }
      delete_one, delete_many, find_one_and_delete: { writes: true, sink: *filter }
      insert_one, insert_many: { writes: true, flows: [] }
  bson, bson.objectid:
    methods:
      ObjectId: { flows: arg0 ~> return, clears: all }
  mongoengine.Document, mongoengine.DynamicDocument:
    methods:
      objects: { source: { kind: stored }, sink: { kind: nosql_injection, at: __raw__=, structured: true } }
      save, delete: { writes: true, flows: [] }
