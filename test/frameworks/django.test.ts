import { expect, onTestFinished, test } from 'vitest';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { expectWiring, wiringOf } from '../support/wiring';
import { openWorkspace } from '../support/workspace';

const models = `
from django.conf import settings
from django.db import models

class BoatQuerySet(models.QuerySet):
    def afloat(self):
        return self.filter(draught__gt=0)  # ~> Boat.draught
    def deepest(self):
        return self.order_by("-draught").first()  # ~> Boat.draught

class PierManager(models.Manager):
    def open(self):
        return self.get_queryset().exclude(name="")  # ~> Named.name

class Named(models.Model):
    name = models.CharField()
    class Meta:
        abstract = True

class Pier(Named):
    keeper = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)
    piers = PierManager()
    def paint(self): ...

class Flag(models.Model):
    colour = models.CharField()
    objects = PierManagerBase.from_queryset(FlagQuerySet)()
    def paint(self): ...

class FlagQuerySet(models.QuerySet):
    def faded(self): ...

class Boat(Named):
    draught = models.IntegerField()
    pier = models.ForeignKey("fleet.Pier", models.CASCADE)  # ~> Pier
    tender = models.ForeignKey("self", models.CASCADE, related_name="mothers")
    flags = models.ManyToManyField(Flag, related_name="boats")
    objects = BoatQuerySet.as_manager()
    class Meta:
        ordering = ("pier__name", "-draught")  # ~> Boat.pier, Named.name, Boat.draught
        constraints = [models.UniqueConstraint(fields=["pier"], name="draught")]  # ~> Boat.pier
    def paint(self): ...

class Sailor(models.Model):
    def paint(self): ...
`;

const application = {
  'port/fleet/__init__.py': '',
  'port/fleet/models.py': models,
  'port/settings.py': 'AUTH_USER_MODEL = "fleet.Sailor"  # ~> Sailor',
};

test('managers and relations give rows of their models', () =>
  expectWiring({
    ...application,
    'port/fleet/work.py': `
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from .models import Boat, Flag, Pier

def work(pier: Pier, given: QuerySet[Flag], other):
    Boat.objects.afloat().filter().afloat()[0].paint()  # ~> BoatQuerySet.afloat(), Boat.paint()
    Boat.objects.deepest().paint()  # ~> Boat.paint(), BoatQuerySet.deepest()
    Pier.piers.open().first().paint()  # ~> Pier.paint()
    Flag.objects.all().faded()  # ~> FlagQuerySet.faded()
    boat, _ = Boat.objects.get_or_create()
    boat.pier.paint()  # ~> Boat.pier, Pier.paint()
    boat.pier_id  # ~> Boat.pier
    boat.tender.mothers.afloat()  # ~> Boat.tender, BoatQuerySet.afloat()
    for flag in boat.flags.all():
        flag.paint()  # ~> Flag.paint()
    pier.boat_set.get().paint()  # ~> Boat.pier, Boat.paint()
    pier.keeper.pier.paint()  # ~> Pier.keeper, Pier.paint()
    get_object_or_404(Flag).boats.last().paint()  # ~> Boat.flags, Boat.paint()
    get_user_model().objects.get().paint()  # ~> Sailor.paint()
    sorted(Flag.objects.all())[0].paint()  # ~> Flag.paint()
    given.first().paint()  # ~> Flag.paint()
    Boat.objects.values().first().paint()  # ~> none
    pier.boats.get().paint()  # ~> none
    other.objects.get().paint()  # ~> none
`,
  }));

test('lookups and lists of names use fields', () =>
  expectWiring({
    ...application,
    'port/fleet/queries.py': `
from django.db.models import Count, F, Q, Value
from .models import Boat, Pier

def work(boat: Boat, other):
    Pier.piers.filter(boat__flags__colour__in=["draught"])  # ~> Boat.pier, Boat.flags, Flag.colour
    Boat.objects.exclude(Q(name="") | ~Q(pier_id=F("draught") + 1))  # ~> Named.name, Boat.pier, Boat.draught
    Boat.objects.values("name").annotate(pier=Count("flags"), x=Value("draught")).order_by("tender")  # ~> Named.name, Boat.flags, Boat.tender
    Boat.objects.update(draught=1)  # ~> Boat.draught=
    Boat.objects.update_or_create(name="", defaults={"draught": 2})  # ~> Named.name, Boat.draught=
    boat.save(update_fields=["draught"])  # ~> Boat.draught=
    wanted = Q(draught=1)  # ~> Boat.draught
    wanted |= Q(tender=None)  # ~> Boat.tender
    Boat.objects.filter(wanted)
    other.filter(draught=1)  # ~> none
`,
    'port/fleet/api.py': `
import django_filters
from django.contrib import admin
from rest_framework import serializers, viewsets
from .models import Boat, Flag

class BoatSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="pier.keeper")  # ~> Boat.pier, Pier.keeper
    look = serializers.SerializerMethodField()  # ~> BoatSerializer.get_look()
    class Meta:
        model = Boat
        fields = ("id", "draught", "name")  # ~> Boat.draught, BoatSerializer.name
    def get_look(self, obj):
        return obj.paint()  # ~> Boat.paint()

class BoatFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(method="search")  # ~> BoatFilter.search()
    class Meta:
        model = Boat
        fields = {"flags__colour": ["draught"]}  # ~> Boat.flags, Flag.colour
    def search(self, queryset, name, value):
        return queryset.filter(name=value)  # ~> Named.name

class Boats(viewsets.ModelViewSet):
    queryset = Boat.objects.all()
    search_fields = ["^name"]  # ~> Named.name
    def repaint(self, request):
        BoatSerializer().save().paint()  # ~> Boat.paint()
        self.get_object().paint()  # ~> Boat.paint()

@admin.register(Boat)
class BoatAdmin(admin.ModelAdmin):
    list_display = ["draught", "label"]  # ~> Boat.draught, BoatAdmin.label
    fieldsets = [("name", {"fields": [("pier", "tender")]})]  # ~> Boat.pier, Boat.tender
    def label(self, obj): ...

class FlagAdmin(admin.ModelAdmin):
    list_filter = ("colour",)  # ~> Flag.colour

admin.site.register(Flag, FlagAdmin)

class Report:
    model = Boat
    fields = ["draught"]  # ~> none
`,
  }));

test('saving a model calls its own receivers, and settings name what they import', () =>
  expectWiring({
    ...application,
    'port/fleet/signals.py': `
from django.db.models import signals
from django.dispatch import Signal, receiver
from .models import Boat, Pier

sunk = Signal()

@receiver(signals.post_save, sender=Boat)
def launched(sender, instance, **kwargs):
    instance.paint()  # ~> Boat.paint()

def scrapped(**kwargs): ...
def flagged(**kwargs): ...
def mourn(**kwargs): ...
signals.pre_delete.connect(scrapped, sender="fleet.Boat")
signals.m2m_changed.connect(flagged, sender=Boat.flags.through)
sunk.connect(mourn, sender=Boat)

def work(boat: Boat, pier: Pier):
    boat.save()  # ~> launched()
    Boat.objects.create()  # ~> launched()
    Boat.objects.all().delete()  # ~> scrapped()
    boat.flags.add(1)  # ~> flagged()
    sunk.send(Boat)  # ~> mourn()
    sunk.send(sender=Pier)  # ~> none
    pier.save()  # ~> none
`,
    'port/site/settings/base.py': `
MIDDLEWARE = ["fleet.signals.mourn", "fleet.signals.gone", "django.fleet.signals"]  # ~> mourn
REST_FRAMEWORK = {"PAGINATION": "fleet.models.Flag"}  # ~> Flag
`,
  }));

test('a new relation in another file reaches those who use its reverse side', async () => {
  const workspace = await openWorkspace({
    ...application,
    'port/fleet/work.py': 'from .models import Pier\nPier.piers.get().cranes.first().lift()',
  });
  onTestFinished(() => workspace.close());
  const crane = (name: string) => ({
    'port/yard/models.py': `from django.db import models
class Crane(models.Model):
    pier = models.ForeignKey("fleet.Pier", related_name="${name}")
    def lift(self): ...`,
  });
  for (const name of ['cranes', 'hoists']) {
    await workspace.write(crane(name));
    expect(wiringOf(workspace, 'port/fleet/work.py', 2).includes('Crane.lift()')).toBe(name === 'cranes');
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
});

test('each subclass of an abstract model has its own reverse side', () =>
  expectWiring({
    ...application,
    'port/yard/base.py': `
from django.db import models
class Fitting(models.Model):
    boat = models.ForeignKey("fleet.Boat", related_name="%(class)ss")
    class Meta:
        abstract = True
`,
    'port/yard/models.py': `
from fleet.models import Boat
from .base import Fitting
class Cleat(Fitting):
    def polish(self): ...
Boat.objects.get().cleats.first().polish()  # ~> Fitting.boat, Cleat.polish()
Boat.objects.filter(cleats__isnull=True)  # ~> Fitting.boat
Boat.objects.get().masts  # ~> none
`,
  }));

test('a lookup on an unknown model is a possible use of its names', () =>
  expectEdges({
    'port/work.py': `
from django.db.models import Q
def work(rows):
    rows.filter(pier__name=1)  # => references ?pier, references ?name
    return Q(draught=1)  # => references ?draught
def other(table):
    table.get(draught=1)  # => none
`,
  }));
