-- Usage: nvim -l steps.lua MODULE FILE STEPS
-- Opens the file. Each step saves another file, replaces the buffer's text without saving,
-- and waits until the server's findings for that text are the wanted ones.
local module, file, steps = arg[1], arg[2], vim.json.decode(arg[3], { luanil = { object = true } })

local published = {}
dofile(module .. "/init.lua")
vim.lsp.config("gopls", { handlers = { ["textDocument/publishDiagnostics"] = function(_, result)
  if vim.endswith(result.uri, file) then published = result end
end } })
vim.cmd.edit(module .. "/" .. file)

local function findings()
  local found = {}
  for _, d in ipairs(published.diagnostics or {}) do
    if d.code == "failure" or vim.startswith(tostring(d.code), "pgxlint") then
      table.insert(found, (d.range.start.line + 1) .. ": " .. d.message)
    end
  end
  table.sort(found)
  return found
end

for _, step in ipairs(steps) do
  for name, text in pairs(step.Save or {}) do
    vim.fn.writefile(vim.split(text, "\n"), module .. "/" .. name, "b")
  end
  if step.Buffer ~= "" then
    vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split((step.Buffer:gsub("\n$", "")), "\n"))
  end
  local function settled()
    return (published.version or 0) == vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()] and vim.deep_equal(findings(), step.Want)
  end
  assert(vim.wait(180000, settled, 20), step.Name .. ": want " .. vim.inspect(step.Want) .. ", got " .. vim.inspect(published))
end
