import sys

from deduce.command.main import main

sys.exit(main())
