library: WordPress
language: php
checked: wordpress 6.1.17
advice:
  sql_injection: Build the statement with `$wpdb->prepare`, with `%s`, `%d` or `%i` in place of each value.
  open_redirect: Use `wp_safe_redirect`.
  ssrf: Use `wp_safe_remote_get` and its siblings, and compare the host with a fixed list.
  xss: Escape at output with `esc_html`, `esc_attr`, `esc_url` or `wp_kses_post`.
types:
  php.globals.wpdb:
    extends: wpdb
  wpdb:
    methods:
      query: { writes: true, sink: { kind: sql_injection, at: arg0 } }
      get_results, get_row, get_var, get_col: { source: { kind: stored }, sink: { kind: sql_injection, at: arg0 } }
      prepare: { flows: arg0 -> return }
      insert, replace, update, delete: { writes: true, sink: { kind: sql_injection, at: arg0 } }
      _real_escape, _escape, escape: { tags: sql_escaped }
  WordPress.RestNamespace:
    distinct: true
  WP_REST_Request:
    properties:
      "*": { source: { in: query } }
    methods:
      get_param, get_params, get_query_params: { source: { in: query, name: arg0 } }
      get_url_params: { source: { in: path, text: true } }
      get_json_params, get_body_params, get_body: { source: { in: body } }
      get_header, get_headers: { source: { in: header, name: arg0, text: true } }
      get_file_params: { returns: php.Files }
  php:
    methods:
      register_rest_route:
        returns: WordPress.RestNamespace
        prefix: arg0
        mount: { prefix: "'/wp-json'", routers: return }
        route:
          {
            router: return,
            path: arg1,
            method: arg2.methods,
            defaultMethod: ANY,
            handlers: "arg2.callback|arg2[].callback",
          }
        callbacks: { at: "arg2.callback|arg2[].callback", params: [WP_REST_Request] }
      add_shortcode:
        callbacks: { at: arg1, params: [WordPress.ShortcodeAttributes] }
        sink: { kind: xss, at: arg1(), confidence: Medium }
      shortcode_atts, wp_parse_args: { flows: "arg0|arg1 -> return[...]" }
      apply_filters: { flows: arg1 -> return }
      get_query_var: { source: { in: query, name: arg0 } }
      get_search_query, wp_create_nonce, wp_verify_nonce, current_user_can, get_option, get_transient, get_post, get_posts, get_post_meta, get_user_meta, wp_authenticate, wp_signon, wp_create_user, username_exists, email_exists, check_password_reset_key, get_users, get_user_by, get_userdata, get_permalink, get_the_title, get_term, get_terms, wp_get_attachment_url, wp_upload_dir, selected, checked, disabled, wp_safe_redirect, wp_validate_redirect, wp_safe_remote_get, wp_safe_remote_post, wp_safe_remote_request, do_action:
        flows: []
      update_option, add_option, delete_option:
        writes: true
        sink: { kind: mass_assignment, at: arg0, text: '^\x00?$', severity: High }
      wp_insert_user, wp_update_user:
        writes: true
        sink:
          - { kind: mass_assignment, at: arg0, depth: own, structured: true, severity: High }
          - { kind: untrusted_value, at: arg0.role, severity: High, confidence: Medium }
      wp_set_auth_cookie: { sink: { kind: untrusted_value, at: arg0, depth: own, severity: High, confidence: Medium } }
      # A user's roles are kept under one of these keys.
      update_user_meta, add_user_meta:
        writes: true
        sink: { kind: mass_assignment, at: arg1, text: '^\x00?$', severity: High }
      wp_insert_post, wp_update_post, wp_delete_post, update_post_meta: { writes: true, flows: [] }
      wp_handle_upload, wp_handle_sideload:
        - flows: []
        - check: { kind: unsafe_setting, says: saves an upload of any type, severity: High }
          when: { at: arg1.test_type, is: false }
      wp_check_filetype: { guard: { test: valid, of: arg0, clears: unrestricted_upload, by: [ext, type] } }
      wp_check_filetype_and_ext: { guard: { test: valid, of: arg1, clears: unrestricted_upload, by: [ext, type] } }
      admin_url, home_url, site_url, network_admin_url, plugins_url:
        { operation: { name: concat, of: "'/site/'", with: arg0 } }
      get_search_query: { source: { in: query, name: "'s'", text: true }, when: { at: arg0, is: false } }
      # Given no address, these start from the request's own, and do not escape it.
      add_query_arg, remove_query_arg: &own_address
        source: { in: path, text: true, clears: [open_redirect, ssrf, header_injection, sql_injection] }
        when: { arguments: 1 }
      # The address comes last, and the rest goes into its query.
      remove_query_arg: { flows: arg1 ~> return }
      add_query_arg:
        - { operation: { name: concat, of: arg2, with: ["'?'", arg0, arg1] }, when: { arguments: 3 } }
        - {
            operation: { name: concat, of: arg1, with: ["'?'", "arg0[]"] },
            when: { arguments: 2 },
            unless: &named { at: arg0, matches: '^\w+$' },
          }
        - { operation: { name: concat, of: "'/site/?'", with: "arg0[]" }, when: { arguments: 1 } }
        - {
            operation: { name: concat, of: "'/site/?'", with: arg1 },
            when: [{ arguments: 2 }, *named],
            unless: { at: "arg0[]" },
          }
        - {
            operation: { name: concat, of: arg1, with: ["'?'", "arg0[]"] },
            when: [{ arguments: 2 }, *named, { at: "arg0[]" }],
          }
        - { <<: *own_address, when: [{ arguments: 2 }, *named], unless: { at: "arg0[]" } }
      esc_html, esc_attr, esc_textarea, esc_xml, esc_html__, esc_attr__:
        { flows: arg0 ~> return, encodes: xss, tags: [html_escaped, no_single_quote, no_double_quote] }
      esc_js: { flows: arg0 ~> return, sanitises: { escapes: '<>"' }, tags: slashed }
      wp_json_encode: { flows: arg0 ~> return, encodes: structure, tags: json }
      esc_url, esc_url_raw, sanitize_url: { flows: arg0 ~> return, sanitises: { escapes: '<>"' }, tags: safe_scheme }
      esc_url: { tags: no_single_quote }
      wp_kses, wp_kses_post, wp_kses_data: { flows: arg0 ~> return, sanitises: { markup: true } }
      tag_escape: { flows: arg0 ~> return, sanitises: { keeps: '\w:-' } }
      sanitize_text_field, sanitize_textarea_field, wp_strip_all_tags:
        { flows: arg0 ~> return, clears: [header_injection, structure], encodes: xss, tags: html_escaped }
      sanitize_email: { flows: arg0 ~> return, clears: [xss, header_injection] }
      sanitize_user: { flows: arg0 ~> return, clears: header_injection, sanitises: { markup: true } }
      sanitize_sql_orderby: { flows: arg0 ~> return, clears: sql_injection, sanitises: { keeps: '\w\s,`' } }
      absint, sanitize_key, sanitize_title, sanitize_title_with_dashes, sanitize_html_class, sanitize_hex_color, wp_parse_id_list, wp_hash, rest_sanitize_boolean:
        clears: all
      sanitize_file_name: { clears: [path_traversal, xss, sql_injection, command_injection] }
      wp_basename: { clears: path_traversal }
      validate_file: { guard: { test: valid, of: arg0, clears: path_traversal, passes: falsy } }
      esc_sql, wp_slash: { tags: sql_escaped }
      wp_unslash, stripslashes_deep: { flows: arg0 -> return }
      map_deep: { flows: ["arg0[] -> arg1(0)", "arg1() -> return[]"] }
      maybe_unserialize: { flows: arg0 ~> return, sink: { kind: unsafe_deserialization, at: arg0 } }
      _e: { sink: { kind: xss, at: arg0 } }
      wp_die: { exits: true, sink: { kind: xss, at: arg0 } }
      wp_send_json, wp_send_json_success, wp_send_json_error: { exits: true }
      wp_redirect: { sink: { kind: open_redirect, at: arg0 } }
      wp_remote_get, wp_remote_head, download_url, wp_remote_fopen:
        { sink: { kind: ssrf, at: arg0 }, outbound: { url: arg0, defaultMethod: GET } }
      wp_remote_post, wp_remote_request:
        { sink: { kind: ssrf, at: arg0 }, outbound: { url: arg0, defaultMethod: POST, data: arg1.body } }
      wp_delete_file, load_template, locate_template, get_template_part, unzip_file:
        { sink: { kind: path_traversal, at: arg0 } }
      do_shortcode:
        {
          flows: arg0 ~> return,
          sink: { kind: template_injection, at: arg0, text: '^\x00?$', severity: Medium, confidence: Medium },
        }
  # An author's text, which WordPress filters for tags but not for quotes.
  WordPress.ShortcodeAttributes:
    source: { kind: stored }
  php.globals.wp_filesystem:
    methods:
      get_contents, put_contents, delete, mkdir, rmdir, dirlist: { sink: { kind: path_traversal, at: arg0 } }
      copy, move: { sink: { kind: path_traversal, at: arg0|arg1 } }
