import { z } from 'zod';

/** The code is in the link that `serve` prints, after `#login=`. */
export const Login = z.object({ code: z.string().max(200) });

export const LoginReply = z.object({ token: z.string() });
export type LoginReply = z.infer<typeof LoginReply>;
