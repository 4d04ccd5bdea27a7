import swagger from '@fastify/swagger';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { ErrorEnvelope } from '../contract/errors.ts';
import { version } from '../platform/package-files.ts';
import type { Api } from './api.ts';

/** The reply schema of a route that answers with something other than JSON. */
export function textReply(mediaType: string): { content: Record<string, { schema: z.ZodType }> } {
  return { content: { [mediaType]: { schema: z.unknown() } } };
}

/** Describes every route that is added after it, from the schemas that validate its requests. */
export async function describeRoutes(api: Api): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Assayer', version },
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
      security: [{ bearer: [] }],
    },
    transform(document) {
      const { schema = {}, route } = document;
      const response = { '4xx': ErrorEnvelope, '5xx': ErrorEnvelope, ...(schema.response as object) };
      const security = route.config?.access ? { security: [] } : {};
      return jsonSchemaTransform({ ...document, schema: { ...security, ...schema, response } });
    },
    transformObject: jsonSchemaTransformObject,
  });
}

export function openApiRoutes(api: Api): void {
  api.get(
    '/api/v1/openapi.json',
    { schema: { summary: 'This description', response: { 200: z.looseObject({}) } } },
    async () => ({ ...api.swagger() }),
  );
}
