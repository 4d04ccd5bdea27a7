library: NestJS
language: javascript
types:
  "@nestjs/core.NestFactory":
    methods:
      create: { base: {} }
  "@nestjs/common.VersioningType": {}
  "@nestjs/platform-express.NestExpressApplication, @nestjs/platform-fastify.NestFastifyApplication":
    extends: "@nestjs/common.INestApplication"
  "@nestjs/common.INestApplication":
    methods:
      setGlobalPrefix: { base: { path: arg0, except: "arg1.exclude|arg1.exclude[].path" } }
      enableVersioning:
        - base: { version: arg0.defaultVersion, versionPrefix: arg0.prefix }
        - { base: { unversioned: true }, when: { at: arg0.type, is: [HEADER, MEDIA_TYPE, CUSTOM] } }
  "@nestjs/common.Controller":
    call: { version: arg0.version }
  "@nestjs/common.Version":
    call: { version: arg0 }
