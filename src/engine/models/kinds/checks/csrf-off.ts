import type { KindInfo } from '../kind.ts';

export const csrfOff: KindInfo = {
  title: 'CSRF protection off',
  cwe: 352,
  severity: 'Medium',
  description: "Another site can make a signed-in visitor's browser change data here.",
  why: "A browser can add your cookies to a request that another site's form makes. Without a token, the server cannot tell that request from the user's own.",
  remediation: 'Leave the protection on for every route that a cookie authenticates.',
  example: {
    file: 'Security.java',
    bad: `
import org.springframework.security.config.annotation.web.builders.HttpSecurity;

class Security {
  Object chain(HttpSecurity http) throws Exception {
    return http.csrf(csrf -> csrf.disable()).build();
  }
}`,
    good: `
import org.springframework.security.config.annotation.web.builders.HttpSecurity;

class Security {
  Object chain(HttpSecurity http) throws Exception {
    return http.build();
  }
}`,
  },
};
