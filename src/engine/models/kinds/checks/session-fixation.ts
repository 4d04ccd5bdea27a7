import type { KindInfo } from '../kind.ts';

export const sessionFixation: KindInfo = {
  title: 'Session kept across a login',
  cwe: 384,
  severity: 'Medium',
  description: 'A login stores the user in the session without giving the session a new id.',
  why: 'Whoever planted or saw the id before the login, as a sibling domain or a shared computer can, is then signed in as that user.',
  remediation:
    'Give the session a new id once the password is right, with `regenerate`, `session_regenerate_id` or `changeSessionId`.',
  example: {
    file: 'login.php',
    bad: `
<?php
session_start();
$user = signing_in();
if (password_verify($_POST['password'], $user->hash)) {
    $_SESSION['user_id'] = $user->id;
}`,
    good: `
<?php
session_start();
$user = signing_in();
if (password_verify($_POST['password'], $user->hash)) {
    session_regenerate_id(true);
    $_SESSION['user_id'] = $user->id;
}`,
  },
};
