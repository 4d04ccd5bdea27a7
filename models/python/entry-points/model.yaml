library: Gradio, Streamlit, Channels, CherryPy, cloud functions and a language model's tools
language: python
checked:
  [cherrypy 18.10.0, mcp 2.4.1, langchain-core 1.9.8, openai-agents 0.30.0, pydantic-ai 2.85.0, azure-functions 1.26.0]
parameters:
  - { function: "^lambda_handler$", name: ^event$, source: { in: body } }
  - { function: "handler$", name: ^event$, beside: "^_?context$", source: { in: body } }
types:
  remote.Text:
    source: { in: body, text: true }
  gradio:
    methods:
      Interface, ChatInterface, on: &takes_input
        flows: []
        callbacks:
          {
            at: arg0|fn=|target,
            params: [remote.Text, remote.Text, remote.Text, remote.Text, remote.Text, remote.Text],
          }
      Button, Textbox, Dropdown, File, UploadButton, Radio: { returns: gradio.Component, flows: [] }
  gradio.Component:
    methods:
      click, submit, change, upload, input, select, then: { <<: *takes_input, returns: this }
  streamlit, streamlit.sidebar:
    properties:
      query_params: { source: { in: query, text: true } }
    methods:
      text_input, text_area, chat_input: { source: { in: form, text: true } }
      file_uploader: { source: { in: file, text: true } }
  mcp.server.fastmcp.FastMCP, mcp.server.FastMCP, fastmcp.FastMCP, mcp.server.MCPServer, mcp.server.mcpserver.MCPServer:
    methods:
      tool, resource, prompt, add_tool: *takes_input
  mcp.server.Server, mcp.server.lowlevel.Server:
    call: { callbacks: { at: on_call_tool=, params: [_, remote.Text] }, flows: [] }
    methods:
      call_tool, read_resource, get_prompt: *takes_input
  channels.generic.websocket.WebsocketConsumer, channels.generic.websocket.AsyncWebsocketConsumer, channels.generic.websocket.JsonWebsocketConsumer, channels.generic.websocket.AsyncJsonWebsocketConsumer:
    overrides:
      receive, receive_json: *takes_input
  cherrypy, flask_appbuilder, flask_appbuilder.api, flask_admin:
    methods:
      expose: *takes_input
  langchain_core.tools, langchain.tools:
    methods:
      tool: *takes_input
  langchain_core.tools.BaseTool, langchain.tools.BaseTool:
    overrides:
      _run, _arun: *takes_input
  langchain_core.tools.StructuredTool, langchain_core.tools.Tool:
    methods:
      from_function:
        { flows: [], callbacks: { at: arg0|func=|coroutine=, params: [remote.Text, remote.Text, remote.Text] } }
  agents:
    methods:
      function_tool: *takes_input
  pydantic_ai.Agent:
    methods:
      tool_plain: *takes_input
      tool: { flows: [], callbacks: { at: target, params: [_, remote.Text, remote.Text, remote.Text] } }
  azure.functions.FunctionApp, azure.functions.Blueprint:
    methods:
      route:
        route: { path: arg0|route=, method: methods=, defaultMethod: ANY, defaultPath: name, under: /api }
        callbacks: { at: target, params: [azure.functions.HttpRequest] }
      queue_trigger, service_bus_queue_trigger, service_bus_topic_trigger, event_hub_message_trigger:
        { flows: [], callbacks: { at: target, params: [queues.Message] } }
  azure.functions.HttpRequest:
    properties:
      params: { source: { in: query, text: true } }
      route_params: { source: { in: path, text: true } }
      headers: { source: { in: header, text: true } }
      form: { source: { in: form, text: true } }
      files: { source: { in: file, text: true } }
    methods:
      get_json: { source: { in: body } }
      get_body: { source: { in: body, text: true } }
  cherrypy.lib.static:
    methods:
      serve_file, serve_download: { sink: { kind: path_traversal, at: arg0|path=, depth: own } }
  cherrypy.HTTPRedirect:
    call: { sink: { kind: open_redirect, at: arg0|urls=, depth: own } }
