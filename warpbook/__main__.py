import sys

from warpbook._cli import main

sys.exit(main())
