-- Usage: nvim -l session.lua MODULE FILE CODE
-- Opens the file, appends the code without saving, and applies its quick fix.
-- Prints the diagnostics after each step, as JSON.
local module, file, code = arg[1], arg[2], arg[3]

local function diagnostics()
  return vim.tbl_map(function(d)
    local link = vim.tbl_get(d.user_data, "lsp", "codeDescription", "href")
    return { file = file, line = d.lnum + 1, column = d.col + 1, rule = d.source, message = d.message, link = link }
  end, vim.diagnostic.get(0))
end

local function await(what, condition)
  assert(vim.wait(180000, condition, 20), "timed out waiting for " .. what .. ": " .. vim.inspect(diagnostics()))
  return diagnostics()
end

dofile(module .. "/init.lua")
vim.cmd.edit(module .. "/" .. file)
local stages = { await("the first findings", function() return #vim.diagnostic.get(0) > 0 end) }

if code ~= "" then
  local last = vim.api.nvim_buf_line_count(0)
  local function in_new_code()
    return vim.iter(vim.diagnostic.get(0)):find(function(d) return d.lnum >= last end)
  end
  vim.api.nvim_buf_set_lines(0, last, last, true, vim.split(code, "\n"))
  stages[2] = await("a finding in the new code", function() return in_new_code() ~= nil end)

  vim.api.nvim_win_set_cursor(0, { in_new_code().lnum + 1, in_new_code().col })
  vim.lsp.buf.code_action({ context = { only = { "quickfix" } }, apply = true })
  stages[3] = await("the quick fix", function() return not in_new_code() and #vim.diagnostic.get(0) > 0 end)
end

io.stdout:write(vim.json.encode(stages))
