"""The table in the browser, built on gamekit's public names alone. Nothing here is public.

`table` is a game and its seats as a value, `room` keeps one in the `store` and its browsers up to
date, `frames` decides what each browser is told, `edits` brings a table under edited rules, and
`app` is the routes behind the `guard`.
"""
