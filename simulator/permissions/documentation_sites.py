"""Sites that WebFetch reads with no prompt (documentation-sites-need-no-prompt). Claude Code may know more."""

import re

from simulator.permissions.rules import host_of

_SITES = """
    agentskills.io angular.io asp.net blazor.net bun.sh cloud.google.com code.claude.com cypress.io d3js.org
    dev.mysql.com devcenter.heroku.com developer.android.com developer.apple.com developer.mozilla.org
    doc.rust-lang.org docs.aws.amazon.com docs.djangoproject.com docs.flutter.dev docs.getdbt.com docs.netlify.com
    docs.oracle.com docs.python.org docs.spring.io docs.stripe.com docs.swift.org docs.unity.com
    docs.unrealengine.com dotnet.microsoft.com en.cppreference.com expressjs.com fastapi.tiangolo.com
    flask.palletsprojects.com getbootstrap.com git-scm.com github.com/anthropics gradle.org graphql.org
    hibernate.org httpd.apache.org jestjs.io jquery.com jupyter.org keras.io kotlinlang.org kubernetes.io
    laravel.com learn.microsoft.com matplotlib.org maven.apache.org modelcontextprotocol.io nextjs.org nginx.org
    nodejs.org numpy.org pandas.pydata.org platform.claude.com prisma.io pytorch.org react.dev reactnative.dev
    reactrouter.com redis.io redux.js.org requests.readthedocs.io ruby-doc.org scikit-learn.org selenium.dev
    spark.apache.org symfony.com tailwindcss.com threejs.org tomcat.apache.org vercel.com/docs vuejs.org
    webpack.js.org www.ansible.com www.docker.com www.mongodb.com www.php.net www.postgresql.org www.sqlite.org
    www.tensorflow.org www.terraform.io www.typescriptlang.org
"""


def is_documentation(url: str) -> bool:
    """A subdomain does not count. Of a site with a path, only what is under that does."""
    sites, host = _SITES.split(), host_of(url)
    folder = re.match(r"\w+://[^/?#]*(/[^/?#]*)", url)
    return host in sites or bool(folder and host + folder[1] in sites and not re.search(r"\.\.|%", url))
