package goplsbuild

import (
	"fmt"
	"strconv"
)

// EditorSettings tells how to make each editor use the binary.
func (b Build) EditorSettings() string {
	// A path in double quotes, with backslash escapes, reads the same in JSON, Lua and TOML.
	return fmt.Sprintf(`VS Code, in settings.json:
  "go.alternateTools": { "gopls": %[1]s }

Neovim 0.11 or newer, in init.lua:
  vim.lsp.config("gopls", { cmd = { %[1]s }, filetypes = { "go" }, root_markers = { "go.work", "go.mod" } })
  vim.lsp.enable("gopls")

Zed, in settings.json:
  "lsp": { "gopls": { "binary": { "path": %[1]s } } }

Helix, in languages.toml:
  [language-server.gopls]
  command = %[1]s
`, strconv.Quote(b.Binary))
}
