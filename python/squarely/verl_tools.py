"""The file for verl's `function_tool_path`."""

from verl.tools.function_tool import function_tool

from squarely.tools import TOOLS

for tool in TOOLS:
    function_tool(tool)
