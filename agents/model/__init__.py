"""Answering with a language model. Only `client` and `providers` import pydantic-ai."""
