import type { KindInfo } from '../kind.ts';

export const weakPasswordHash: KindInfo = {
  title: 'Fast password hash',
  cwe: 916,
  severity: 'High',
  description: 'A password goes through a fast hash, so whoever gets the hashes can try billions of guesses.',
  why: 'Most passwords are among the first few billion guesses. Only a hash that is slow on purpose, and salted, protects them once the table leaks.',
  remediation: 'Hash passwords with Argon2id, scrypt or bcrypt.',
  example: {
    file: 'register.php',
    bad: `
<?php
function stored_form($password) {
    return hash('sha256', $password);
}`,
    good: `
<?php
function stored_form($password) {
    return password_hash($password, PASSWORD_DEFAULT);
}`,
  },
};
