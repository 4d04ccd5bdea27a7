library: Prisma
language: javascript
checked: "@prisma/client 7.10.1"
advice:
  sql_injection: Use the `$queryRaw` or `$executeRaw` tag, which binds each substitution.
  nosql_injection: Check that each value is a string or a number before it enters `where`, or write it under `equals`.
# From version 7 the client is written into the repo.
generated:
  '(generated/prisma|prisma/generated(/prisma)?|\.prisma)(/client)?(/index)?(\.[jt]s)?$': "@prisma/client"
types:
  "@prisma/client.PrismaClient, @prisma/client.Prisma.TransactionClient, nestjs-prisma.PrismaService":
    properties:
      "*": { returns: "@prisma/client.Delegate" }
    methods:
      $queryRawUnsafe: { sink: { kind: sql_injection, at: arg0 }, source: { kind: stored, into: "return[][]" } }
      $executeRawUnsafe: { sink: { kind: sql_injection, at: arg0 }, writes: true }
      $queryRaw: { source: { kind: stored, into: "return[][]" } }
      $executeRaw: { writes: true, flows: [] }
      $transaction: { callbacks: { at: arg0, params: ["@prisma/client.PrismaClient"] }, flows: arg0() -> return }
      $extends: { returns: this, flows: [] }
  "@prisma/client.Prisma":
    methods:
      raw: { sink: { kind: sql_injection, at: arg0 } }
      sql, join: { flows: [] }
  "@prisma/client.Delegate":
    methods:
      findUnique, findUniqueOrThrow, findFirst, findFirstOrThrow: { source: { kind: stored, into: "return[]" } }
      findMany: { source: { kind: stored, into: "return[][]" } }
      count, aggregate, groupBy: { flows: [] }
      create, createMany, createManyAndReturn, update, updateMany, updateManyAndReturn, upsert:
        writes: true
        sink: { kind: mass_assignment, at: arg0.data|arg0.create|arg0.update, depth: own, structured: true }
      delete, deleteMany: { writes: true, flows: [] }
      # An object in place of a value is a filter, such as `{ not: '' }`. A unique lookup takes none.
      findFirst, findFirstOrThrow, updateMany, updateManyAndReturn, deleteMany:
        sink: { kind: nosql_injection, at: "arg0.where|arg0.where[]", depth: own, structured: true, confidence: Medium }
      findMany, count, aggregate, groupBy:
        sink: { kind: nosql_injection, at: arg0.where, depth: own, structured: true, confidence: Medium }
