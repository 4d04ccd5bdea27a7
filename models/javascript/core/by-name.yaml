# Calls on values that cannot be traced to a library, such as a connection that a framework hands over.
library: a database client
language: javascript
types:
  any:
    methods:
      query, execute, raw, prepare, unsafe:
        sink:
          kind: sql_injection
          at: arg0
          depth: own
          text: '^[\s(]*(select\b[\s\S]*\bfrom|insert\s+into|update\b[\s\S]*\bset|delete\s+from|with\b[\s\S]*\bselect)\b'
          confidence: Medium
      whereRaw, orWhereRaw, andWhereRaw, havingRaw, orderByRaw, groupByRaw, joinRaw, $queryRawUnsafe, $executeRawUnsafe:
        sink: { kind: sql_injection, at: arg0, depth: own, confidence: Medium }
      collection: { returns: mongodb.Collection, flows: [], when: { arguments: 1 } }
      findOne, findOneAndUpdate, findOneAndDelete, updateOne, updateMany, deleteOne, deleteMany, countDocuments:
        - flows: []
        - unless: { at: arg0.where }
          sink: { kind: nosql_injection, at: "arg0|arg0[]", depth: own, structured: true, confidence: Low }
        - sink: { kind: nosql_injection, at: arg0.$where, confidence: Medium }
      find:
        when: { at: arg0.$where }
        sink: { kind: nosql_injection, at: arg0.$where, confidence: Medium }
      findAll, findByPk, findById, findOneBy, findUnique, findFirst, findMany, findAndCountAll: { flows: [] }
