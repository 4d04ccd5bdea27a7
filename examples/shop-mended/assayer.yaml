# The launch profile of a shop that is already up. Give it and Assayer the same SHOP_PASSWORD.
launch: { health: /healthz }
roles:
  - name: alice
    tenant: a
    login:
      { kind: request, path: /api/login, json: { username: alice, password: "env:SHOP_PASSWORD" }, token: data.token }
  - name: bob
    tenant: b
    login: { kind: request, path: /login, form: { username: bob, password: "env:SHOP_PASSWORD" } }
  - name: root
    admin: true
    login:
      { kind: request, path: /api/login, json: { username: root, password: "env:SHOP_PASSWORD" }, token: data.token }
limits: { requests_per_second: 200 }
