# What a search covers of Python's standard library, in a repository with no kb.yaml. A name reaches any module.

read: [abc, argparse, asyncio, base64, concurrent, configparser, contextlib, copy, dataclasses, difflib, email, enum,
  fnmatch, fractions, functools, glob, gzip, heapq, hmac, html, http, importlib, inspect, ipaddress, json, logging,
  multiprocessing, pathlib, pickle, platform, pprint, queue, random, re, secrets, shlex, shutil, statistics, string,
  subprocess, tarfile, tempfile, textwrap, threading, timeit, tomllib, traceback, typing, unittest, urllib, uuid,
  warnings, weakref, zipfile, zoneinfo]

# Much of each of these is compiled, so the Python that the environment was made from imports it.
imported: [bisect, builtins, collections, contextvars, csv, datetime, decimal, hashlib, io, itertools, math, operator,
  os, signal, socket, sqlite3, struct, sys, time]
