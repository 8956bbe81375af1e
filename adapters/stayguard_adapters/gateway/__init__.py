"""A channel made of a deployment's own endpoint and browser tools."""

from ._gateway import Gateway
from ._roles import AgentBrowser, DevTools, Endpoint, Operation, Playwright

__all__ = ["AgentBrowser", "DevTools", "Endpoint", "Gateway", "Operation", "Playwright"]
