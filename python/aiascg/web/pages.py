"""The routes that serve the browser app."""

from fastapi import APIRouter

router = APIRouter()
