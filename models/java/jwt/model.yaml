library: JSON Web Token libraries
language: java
advice:
  ssrf: Take the address of the key set from configuration, never from the token's `jku` header.
types:
  # A key is looked up before the signature is checked, so the header is the sender's own.
  io.jsonwebtoken.SigningKeyResolver, io.jsonwebtoken.SigningKeyResolverAdapter, io.jsonwebtoken.Locator, io.jsonwebtoken.LocatorAdapter:
    overrides:
      resolveSigningKey, resolveSigningKeyBytes, locate:
        callbacks: { at: target, params: [io.jsonwebtoken.UncheckedHeader] }
  io.jsonwebtoken.UncheckedHeader:
    source: { in: header, text: true }
  com.auth0.jwk.JwkProviderBuilder, com.auth0.jwk.UrlJwkProvider, com.nimbusds.jose.jwk.source.RemoteJWKSet:
    call: &fetches { sink: { kind: ssrf, at: arg0 } }
  com.nimbusds.jose.jwk.JWKSet:
    methods:
      load: { <<: *fetches, when: { at: arg0, type: java.net.URL } }
