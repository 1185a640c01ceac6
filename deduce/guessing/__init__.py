"""Which cell is best to try when none is proven safe?"""
