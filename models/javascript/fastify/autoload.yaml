library: Fastify
language: javascript
types:
  fastify.FastifyInstance:
    methods:
      register:
        when: { at: arg0, type: ["@fastify/autoload", fastify-autoload] }
        mount:
          prefix: arg1.options.prefix
          folder: { path: arg1.dir, nested: arg1.dirNameRoutePrefix, prefixExport: autoPrefix }
  "@fastify/autoload, fastify-autoload": {}
