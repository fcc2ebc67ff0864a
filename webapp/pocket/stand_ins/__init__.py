"""Modules that the built site puts in the place of those that need OpenCV, Pillow or onnxruntime.

They import `browser`, which site/workers/python.js provides.
"""
