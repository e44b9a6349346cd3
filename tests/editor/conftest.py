"""A real client, with one server for all the tests of a module."""

import sys

import pytest
import pytest_lsp
from lsprotocol import types

from tests.editor.desk import Desk

SERVER = pytest_lsp.ClientServerConfig([sys.executable, "-m", "gamekit", "lsp"])


@pytest_lsp.fixture(scope="module", loop_scope="module", config=SERVER)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()
    assert await lsp_client._server.wait() == 0


@pytest.fixture
def desk(client, tmp_path):
    desk = Desk(client, tmp_path)
    yield desk
    for name in list(desk.texts):
        desk.close(name)
