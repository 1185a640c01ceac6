import sys

from deduce.cli import main

sys.exit(main())
