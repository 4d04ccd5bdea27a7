import type { App } from '../app/app.ts';
import { ServiceError } from '../contract/errors.ts';
import { Login, LoginReply } from '../contract/login.ts';
import type { Api } from './api.ts';

export function loginRoutes(api: Api, app: App): void {
  api.post(
    '/api/v1/login',
    {
      config: { access: 'public' },
      schema: { summary: "Trade a login link's code for the token", body: Login, response: { 200: LoginReply } },
    },
    async ({ body }) => {
      const token = app.access.redeemLoginCode(body.code);
      if (token !== null) return { token };
      throw new ServiceError(
        'unauthorized',
        'This link is used or expired. The token is in auth_token in the state directory.',
      );
    },
  );
}
