vim.lsp.config("gamekit", { cmd = { "gamekit", "lsp" }, filetypes = { "yaml" }, root_markers = { ".git" } })
vim.lsp.enable("gamekit")
