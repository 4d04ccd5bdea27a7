library: the tools that a language model calls
language: javascript
checked: ["@modelcontextprotocol/server 2.6.0", ai 6.0.347, "@langchain/core 1.5.1", "@openai/agents-core 0.20.0"]
types:
  # A model chooses a tool's arguments, and what it has read may have chosen them for it.
  mcp.Arguments:
    source: { in: body, text: true, clears: mass_assignment }
  "@modelcontextprotocol/sdk/server/mcp.McpServer, @modelcontextprotocol/server.McpServer":
    properties:
      server: { returns: "@modelcontextprotocol/sdk/server/index.Server" }
    methods:
      tool, registerTool, prompt, registerPrompt: { callbacks: { at: last, params: [mcp.Arguments] }, flows: [] }
      resource, registerResource: { callbacks: { at: last, params: [mcp.Arguments, mcp.Arguments] }, flows: [] }
  "@modelcontextprotocol/sdk/server/index.Server, @modelcontextprotocol/sdk/server.Server, @modelcontextprotocol/server.Server":
    methods:
      setRequestHandler: { callbacks: { at: last, params: [mcp.Arguments] }, flows: [] }
  fastmcp.FastMCP:
    methods:
      addTool: &executes { callbacks: { at: arg0.execute, params: [mcp.Arguments] }, flows: [] }
  ai, @openai/agents, @openai/agents-core:
    methods:
      tool, dynamicTool: *executes
  "@langchain/core/tools":
    methods:
      tool: { callbacks: { at: arg0, params: [mcp.Arguments] }, flows: [] }
      DynamicTool, DynamicStructuredTool: { callbacks: { at: arg0.func, params: [mcp.Arguments] }, flows: [] }
