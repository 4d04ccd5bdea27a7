library: the validator
language: javascript
types:
  validator:
    methods:
      ? isInt, isFloat, isNumeric, isDecimal, isBoolean, isUUID, isMongoId, isAlpha, isAlphanumeric, isHexadecimal,
        isHash, isMD5, isPort, isDate, isISO8601, isSlug, isMACAddress, isHexColor, isSemVer, isIn, isWhitelisted
      : guard: { test: valid, of: arg0, clears: all }
      isIP, isFQDN: { guard: { test: valid, of: arg0, clears: [command_injection, sql_injection, xss, structure] } }
      isEmail, isURL, isLength, isJSON: { guard: { test: valid, of: arg0, clears: structure } }
      matches: { guard: { test: regex, of: arg0, with: arg1 } }
      equals: { guard: { test: equals, of: arg0, with: arg1 } }
      escape: { sanitises: { escapes: "<>\"'`/\\" }, encodes: structure }
      unescape: { decodes: xss }
      toInt, toFloat, toBoolean, toDate, whitelist: { clears: all }
  net:
    methods:
      isIP, isIPv4, isIPv6:
        guard: { test: valid, of: arg0, clears: [command_injection, sql_injection, xss, path_traversal, structure] }
  uuid:
    methods:
      validate: { guard: { test: valid, of: arg0, clears: all } }
      v1, v3, v4, v5, v7: { flows: [] }
  express-validator:
    methods:
      matchedData: { source: { in: body, text: true, clears: mass_assignment } }
      validationResult: { returns: express-validator.Result, flows: [] }
      body: { returns: express-validator.Chain, flows: [], rule: { field: arg0, in: body } }
      param: { returns: express-validator.Chain, flows: [], rule: { field: arg0, in: path } }
      query: { returns: express-validator.Chain, flows: [], rule: { field: arg0, in: query } }
      check: { returns: express-validator.Chain, flows: [], rule: { field: arg0, in: [body, path, query, cookie] } }
  express-validator.Result:
    properties:
      errors: &failures { guard: { test: rules, passes: falsy } }
    methods:
      isEmpty: { guard: { test: rules } }
      array: *failures
      throw: { flows: [], rule: { does: reports } }
      formatWith: { returns: this, flows: [] }
  express-validator.Chain:
    distinct: true
    methods:
      ? isInt, isFloat, isNumeric, isDecimal, isBoolean, isUUID, isMongoId, isAlpha, isAlphanumeric, isHexadecimal,
        isHash, isMD5, isPort, isDate, isISO8601, isMACAddress, isHexColor, isSemVer, isIn
      : { returns: express-validator.Chain, flows: [], rule: { does: tests } }
      toInt, toFloat, toBoolean, toDate: { returns: express-validator.Chain, flows: [], rule: { does: converts } }
      not, if, customSanitizer: { returns: express-validator.Chain, flows: [], rule: { does: loosens } }
      "*": { returns: express-validator.Chain, flows: [] }

  # A schema fixes the shape of a value. One for numbers or a fixed set leaves no text at all.
  zod, zod.z, zod/v4, zod/v4.z, joi, @hapi/joi, yup:
    properties:
      coerce: { returns: this }
    methods:
      number, int, bigint, boolean, date, enum, nativeEnum, literal, uuid: { returns: schema.Strict, flows: [] }
      any, unknown, mixed, record: { flows: [] }
      object, strictObject: { returns: schema.Object, flows: [] }
      "*": { returns: schema.Shape, flows: [] }
  schema.Shape, zod.ZodType, zod.ZodSchema, zod.z.ZodType, zod.z.ZodSchema, joi.Schema, joi.ObjectSchema:
    methods:
      parse, parseAsync, validateAsync, validateSync, cast:
        flows: arg0 -> return
        clears: [structure, mass_assignment]
        guard: { test: valid, of: arg0, clears: structure, passes: returns }
      safeParse, safeParseAsync: { flows: arg0 -> return.data, clears: [structure, mass_assignment] }
      validate: { flows: arg0 -> return.value|return, clears: [structure, mass_assignment] }
      uuid, guid, cuid, alphanum, hex, valid, oneOf, datetime: { returns: schema.Strict, flows: [] }
      "*": { returns: this, flows: [] }
  schema.Object:
    distinct: true
    methods:
      parse, parseAsync, validateAsync, validateSync:
        operation: { name: shape, of: arg0 }
        guard: { test: valid, of: arg0, clears: structure, passes: returns }
      safeParse, safeParseAsync: { operation: { name: shape, of: arg0, with: return.data } }
      validate: { operation: { name: shape, of: arg0, with: return.value|return } }
      cast: { flows: arg0 -> return, clears: [structure, mass_assignment] }
      strict, strip, partial, required, refine, superRefine, describe: { returns: this, flows: [] }
      # Any other may change a field's schema.
      "*": { returns: schema.Shape, flows: [] }
  schema.Strict:
    scalar: true
    methods:
      or, transform, pipe, allow: { returns: schema.Shape, flows: [] }
      parse, parseAsync, validateAsync, validateSync, cast:
        { flows: arg0 -> return, clears: all, guard: { test: valid, of: arg0, clears: all, passes: returns } }
      safeParse, safeParseAsync, validate: { flows: [] }
      "*": { returns: this, flows: [] }
