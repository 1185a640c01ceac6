"""Which position does this file or text hold?"""
