-- Usage: nvim -l edits.lua MODULE FILE EDITS.json
-- Opens the file. Each edit saves other files, replaces the buffer's text without saving,
-- and waits until the server's findings for that text, with their steps, are the wanted ones.
local module, file = arg[1], arg[2]
local edits = vim.json.decode(vim.fn.readblob(arg[3]), { luanil = { object = true } })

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
      local lines = { (d.range.start.line + 1) .. ": " .. d.message }
      for _, step in ipairs(d.relatedInformation or {}) do
        local path, at = vim.fs.relpath(module, vim.uri_to_fname(step.location.uri)), step.location.range.start
        table.insert(lines, ("%s:%d:%d: %s"):format(path, at.line + 1, at.character + 1, step.message))
      end
      table.insert(found, table.concat(lines, "\n"))
    end
  end
  table.sort(found)
  return found
end

for _, edit in ipairs(edits) do
  for name, text in pairs(edit.Save or {}) do
    vim.fn.writefile(vim.split(text, "\n"), module .. "/" .. name, "b")
  end
  if edit.Buffer ~= "" then
    vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split((edit.Buffer:gsub("\n$", "")), "\n"))
  end
  table.sort(edit.Want)
  local function settled()
    return (published.version or 0) == vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()] and vim.deep_equal(findings(), edit.Want)
  end
  assert(vim.wait(60000, settled, 20), edit.Name .. ": want " .. vim.inspect(edit.Want) .. ", got " .. vim.inspect(findings()))
end
